add_library(fuzz_exercise STATIC exercise.cpp)
carom_target_defaults(fuzz_exercise)
target_link_libraries(fuzz_exercise PUBLIC carom_formats)

carom_add_test(corpus_test SOURCES corpus_test.cpp LIBRARIES fuzz_exercise)
target_compile_definitions(corpus_test PRIVATE CAROM_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/corpus")

# scripts/fuzz.sh builds with this flag, which needs Clang.
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_custom_target(fuzzers)
  file(GLOB readers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/corpus corpus/*)
  foreach(reader ${readers})
    add_executable(fuzz-${reader} target.cpp)
    carom_target_defaults(fuzz-${reader})
    target_compile_definitions(fuzz-${reader} PRIVATE CAROM_FUZZED_READER="${reader}")
    target_link_libraries(fuzz-${reader} PRIVATE fuzz_exercise -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz-${reader})
  endforeach()
endif()
