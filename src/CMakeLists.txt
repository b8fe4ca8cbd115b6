# The folders of the library, in the order of docs/design.md.
carom_sources(sources core fields geometry pieces shapes motion models validate schedule state solver contact
  islands collision engine snapshot world pool)
set(simd_sources ${sources})
list(FILTER simd_sources INCLUDE REGEX "_simd\\.cpp$")
list(REMOVE_ITEM sources ${simd_sources})
add_library(carom ${sources})
add_library(carom::carom ALIAS carom)
carom_target_defaults(carom)
set_target_properties(carom PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Otherwise position-independent code may not inline one of our functions into another.
  target_compile_options(carom PRIVATE -fno-semantic-interposition)
endif()
target_include_directories(carom PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(CAROM_VALIDATE)
  set_source_files_properties(engine/engine.cpp PROPERTIES COMPILE_DEFINITIONS CAROM_VALIDATE)
endif()

if(CAROM_SIMD)
  find_package(hwy 1.0 QUIET CONFIG)
endif()
if(hwy_FOUND)
  target_sources(carom PRIVATE ${simd_sources})
  target_compile_definitions(carom PRIVATE CAROM_HIGHWAY)
  target_link_libraries(carom PRIVATE hwy::hwy)
  set(CAROM_USES_HIGHWAY TRUE PARENT_SCOPE)
else()
  set(CAROM_USES_HIGHWAY FALSE PARENT_SCOPE)
endif()

add_subdirectory(measure EXCLUDE_FROM_ALL)
