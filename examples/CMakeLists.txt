# Programs on the public API alone. `examples/run NAME` builds and starts the target example-NAME.

set(games breakout merge)
foreach(game IN LISTS games)
  add_library(${game}_rules STATIC ${game}/game.cpp)
  carom_target_defaults(${game}_rules)
  target_include_directories(${game}_rules INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${game}_rules PUBLIC carom::carom)
endforeach()

add_executable(example-pool-search pool_search.cpp)
carom_target_defaults(example-pool-search)
target_link_libraries(example-pool-search PRIVATE carom::carom)

find_package(SDL2 2.0.12 QUIET CONFIG)
if(TARGET SDL2::SDL2)
  add_library(example_canvas STATIC canvas/canvas.cpp)
  carom_target_defaults(example_canvas)
  target_link_libraries(example_canvas PUBLIC
    carom::carom $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
  foreach(game IN LISTS games)
    add_executable(example-${game} ${game}/main.cpp)
    carom_target_defaults(example-${game})
    target_link_libraries(example-${game} PRIVATE ${game}_rules example_canvas)
  endforeach()
endif()
