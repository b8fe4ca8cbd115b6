find_package(GTest REQUIRED)
include(GoogleTest)

# Suites whose names start with Slow are labelled `slow`, and run only with ./test --all. Tests
# labelled `heavy` are skipped under the sanitizers. OPTIMISED is for tests that compute much
# themselves; optimising the others triples their build time and gains nothing.
function(carom_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMISED" "" "SOURCES;LIBRARIES;LABELS")
  add_executable(${name} ${arg_SOURCES})
  carom_target_defaults(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE
    carom::carom GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
  if(NOT MSVC AND NOT arg_OPTIMISED)
    target_compile_options(${name} PRIVATE -O0)
  endif()
  if(arg_LABELS)
    set(labels LABELS ${arg_LABELS})
  endif()
  set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  gtest_discover_tests(${name} ${discovery} TEST_FILTER -Slow*
    PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1 ${labels})
  gtest_discover_tests(${name} ${discovery} TEST_FILTER Slow* PROPERTIES TIMEOUT 1800 LABELS slow)
endfunction()

add_subdirectory(engine)
add_subdirectory(c_api)
add_subdirectory(package)
add_subdirectory(platforms)
if(CAROM_BUILD_APPS)
  add_subdirectory(formats)
  add_subdirectory(make)
  add_subdirectory(cli)
  add_subdirectory(pool)
endif()
if(TARGET carom_draw)
  add_subdirectory(draw)
  add_subdirectory(view)
endif()
