carom_add_test(pool_test
  SOURCES cloth_test.cpp cue_test.cpp pooltool_test.cpp seeded_shots_test.cpp table_test.cpp)

if(CAROM_BUILD_APPS)
  find_package(nlohmann_json 3.9 REQUIRED)
  carom_add_test(pool_scenes_test
    SOURCES scenes_test.cpp
    LIBRARIES cli_program carom_formats nlohmann_json::nlohmann_json)
  target_compile_definitions(pool_scenes_test PRIVATE
    CAROM_REFERENCE_SHOTS="${PROJECT_SOURCE_DIR}/../shared/reference/pool-shots.json")
endif()
