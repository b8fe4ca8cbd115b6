carom_add_test(formats_test
  SOURCES bad_scene_test.cpp case_test.cpp output_file_test.cpp scene_json_test.cpp scene_version_test.cpp
          text_test.cpp
  LIBRARIES carom_formats)
carom_add_test(files_test
  SOURCES counted_formats_test.cpp round_trip_test.cpp separate_test.cpp table_test.cpp
          typed_json_test.cpp xyz_test.cpp
  LIBRARIES carom_formats)
target_compile_definitions(formats_test PRIVATE CAROM_CASES="${PROJECT_SOURCE_DIR}/tests/cases")
