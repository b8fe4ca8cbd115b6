find_package(nlohmann_json 3.9 REQUIRED)

carom_add_test(cli_test
  SOURCES failure_test.cpp program.cpp run_test.cpp usage_test.cpp
  LIBRARIES carom_formats nlohmann_json::nlohmann_json)
add_dependencies(cli_test carom_cli)
target_compile_definitions(cli_test PRIVATE
  CAROM_PROGRAM="$<TARGET_FILE:carom_cli>" CAROM_SCENES="${PROJECT_SOURCE_DIR}/scenes")
