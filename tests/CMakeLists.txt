find_package(GTest REQUIRED)
include(GoogleTest)

# Tests labelled `heavy` are skipped under the sanitizers; `slow` ones run only with ./test --all.
function(carom_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
  add_executable(${name} ${arg_SOURCES})
  carom_target_defaults(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE
    carom::carom GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
  if(NOT MSVC)
    # Optimising the tests themselves triples their build time and gains nothing.
    target_compile_options(${name} PRIVATE -O0)
  endif()
  if(arg_LABELS)
    set(labels LABELS ${arg_LABELS})
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 1200 ${labels})
endfunction()

