cmake_minimum_required(VERSION 3.21)
project(carom VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact collisions of balls in 2D and 3D")

# A project that vendors carom gets the engine alone, which needs only a compiler.
option(CAROM_BUILD_APPS "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_BUILD_TESTS "Build the tests" OFF)
option(CAROM_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(CAROM_SIMD "Predict with Google Highway where it is found" ON)
option(CAROM_WERROR "Treat warnings as errors" OFF)
option(CAROM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(GNUInstallDirs)
include(cmake/target_defaults.cmake)

add_subdirectory(src)
include(cmake/install.cmake)

if(CAROM_BUILD_APPS)
  add_subdirectory(apps)
endif()
if(CAROM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(CAROM_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
