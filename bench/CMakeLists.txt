find_package(fmt REQUIRED)
find_package(box2d 2.4 REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

function(carom_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  carom_target_defaults(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE carom::carom carom_make fmt::fmt ${arg_LIBRARIES})
endfunction()

carom_add_benchmark(bench-gas SOURCES gas.cpp contender.cpp box2d_2.cpp chipmunk.cpp
                    LIBRARIES box2d::box2d ${CHIPMUNK_LIBRARY})
carom_add_benchmark(bench-worlds SOURCES worlds.cpp)
carom_add_benchmark(bench-spheres SOURCES spheres.cpp edmd_peer.cpp LIBRARIES util)
carom_add_benchmark(bench-scaling SOURCES scaling.cpp)
carom_add_benchmark(bench-threads SOURCES threads.cpp)
carom_add_benchmark(bench-load SOURCES load.cpp)

carom_add_benchmark(bench-sleep SOURCES sleep.cpp)
carom_add_benchmark(bench-edits SOURCES edits.cpp)
carom_add_benchmark(bench-calls SOURCES calls.cpp)
carom_add_benchmark(bench-shot SOURCES shot.cpp)

carom_add_benchmark(bench-pool SOURCES pool.cpp pool_peer.cpp)
target_compile_definitions(bench-pool PRIVATE
  CAROM_POOL_PEER="${CMAKE_CURRENT_SOURCE_DIR}/pool_peer.py")

carom_add_benchmark(bench-pile SOURCES pile.cpp contender.cpp)
set(CAROM_BOX2D_3 "" CACHE PATH "Where Box2D v3 is installed, to measure gases and piles beside it")
if(CAROM_BOX2D_3)
  # A library of its own, because the two versions of Box2D give their headers the same names.
  find_library(BOX2D_3_LIBRARY box2d PATHS ${CAROM_BOX2D_3}/lib NO_DEFAULT_PATH REQUIRED)
  add_library(bench_box2d_3 STATIC box2d_3.cpp)
  carom_target_defaults(bench_box2d_3)
  target_compile_definitions(bench_box2d_3 INTERFACE CAROM_WITH_BOX2D_3)
  target_include_directories(bench_box2d_3 SYSTEM PRIVATE ${CAROM_BOX2D_3}/include)
  target_link_libraries(bench_box2d_3 PRIVATE carom::carom ${BOX2D_3_LIBRARY})
  target_link_libraries(bench-gas PRIVATE bench_box2d_3)
  target_link_libraries(bench-pile PRIVATE bench_box2d_3)
endif()

carom_add_benchmark(bench-meshes SOURCES meshes.cpp)
carom_add_benchmark(bench-track SOURCES track.cpp)
set(CAROM_JOLT "" CACHE PATH "Where Jolt is installed, to measure marbles on a track beside it")
if(CAROM_JOLT)
  # A library of its own, because Jolt's headers need the flags that it was built with.
  find_package(Jolt REQUIRED CONFIG PATHS ${CAROM_JOLT} NO_DEFAULT_PATH)
  # Its Distribution build has no profiler and no renderer, which its package adds to our Release.
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  list(FILTER definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
  add_library(bench_jolt STATIC jolt.cpp)
  target_compile_definitions(bench_jolt INTERFACE CAROM_WITH_JOLT)
  target_link_libraries(bench_jolt PRIVATE carom::carom Jolt::Jolt)
  target_link_libraries(bench-track PRIVATE bench_jolt)
endif()

if(TARGET carom_window)
  carom_add_benchmark(bench-frames SOURCES frames.cpp LIBRARIES carom_window)
endif()
