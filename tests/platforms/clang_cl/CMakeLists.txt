# Compiles a multiply-add for Windows with our flags, for scripts/platforms.sh to look at. It needs no
# header or library of Windows.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(clang_cl LANGUAGES CXX)

include(../../../cmake/target_defaults.cmake)
file(WRITE ${PROJECT_BINARY_DIR}/sum.cpp "double sum(double a, double b, double c) { return a * b + c; }")
add_library(sum OBJECT ${PROJECT_BINARY_DIR}/sum.cpp)
carom_target_defaults(sum)
target_compile_options(sum PRIVATE /arch:AVX2)
