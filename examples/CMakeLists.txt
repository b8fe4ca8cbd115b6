# Programs on the public API alone. `examples/run NAME` builds and starts the target example-NAME.

add_library(merge_rules STATIC merge/game.cpp)
carom_target_defaults(merge_rules)
target_include_directories(merge_rules INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(merge_rules PUBLIC carom::carom)

add_executable(example-pool-search pool_search.cpp)
carom_target_defaults(example-pool-search)
target_link_libraries(example-pool-search PRIVATE carom::carom)

find_package(SDL2 2.0.12 QUIET CONFIG)
if(TARGET SDL2::SDL2)
  add_executable(example-merge merge/canvas.cpp merge/main.cpp)
  carom_target_defaults(example-merge)
  target_link_libraries(example-merge PRIVATE
    merge_rules $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
endif()
