find_package(nlohmann_json 3.9 REQUIRED)

carom_add_test(pool_scenes_test
  SOURCES scenes_test.cpp
  LIBRARIES cli_program carom_formats nlohmann_json::nlohmann_json)
