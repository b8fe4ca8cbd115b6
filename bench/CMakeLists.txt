find_package(fmt REQUIRED)
find_package(box2d 2.4 REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

function(carom_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  carom_target_defaults(${name})
  target_link_libraries(${name} PRIVATE carom::carom carom_make fmt::fmt ${arg_LIBRARIES})
endfunction()

carom_add_benchmark(bench-gas SOURCES gas.cpp contender.cpp box2d_2.cpp chipmunk.cpp
                    LIBRARIES box2d::box2d ${CHIPMUNK_LIBRARY})
carom_add_benchmark(bench-spheres SOURCES spheres.cpp edmd_peer.cpp LIBRARIES util)
carom_add_benchmark(bench-scaling SOURCES scaling.cpp)
