find_package(nlohmann_json 3.9 REQUIRED)

# For every test that starts the program.
add_library(cli_program STATIC program.cpp)
carom_target_defaults(cli_program)
target_compile_options(cli_program PRIVATE -O0)
target_include_directories(cli_program PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(cli_program PUBLIC CAROM_PROGRAM="$<TARGET_FILE:carom_cli>")
target_link_libraries(cli_program PRIVATE GTest::gtest nlohmann_json::nlohmann_json)
add_dependencies(cli_program carom_cli)

carom_add_test(cli_test
  SOURCES built_in_scenes_test.cpp checkpoint_test.cpp failure_test.cpp files_test.cpp
          forces_test.cpp grains_test.cpp measure_test.cpp replace_input_test.cpp rest_test.cpp
          run_test.cpp samples_test.cpp snapshot_test.cpp upgrade_test.cpp usage_test.cpp
  LIBRARIES cli_program carom_formats nlohmann_json::nlohmann_json)
target_compile_definitions(cli_test PRIVATE CAROM_SCENES="${PROJECT_SOURCE_DIR}/scenes"
                                            CAROM_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
                                            CAROM_SAMPLES="${PROJECT_SOURCE_DIR}/../shared/samples")

# The system's own Python comes first, since that is where Debian puts ASE, gsd and jsonschema.
find_program(CAROM_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(subject ase gsd lammps recipes schema)
  add_test(NAME ${subject}_test
    COMMAND ${CAROM_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${subject}_test.py)
  set_tests_properties(${subject}_test PROPERTIES ENVIRONMENT CAROM=$<TARGET_FILE:carom_cli>)
endforeach()
set_tests_properties(schema_test PROPERTIES LABELS heavy)
set_tests_properties(recipes_test PROPERTIES LABELS slow TIMEOUT 1800)
