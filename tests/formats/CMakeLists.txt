carom_add_test(formats_test
  SOURCES bad_scene_test.cpp output_file_test.cpp scene_json_test.cpp text_test.cpp
  LIBRARIES carom_formats)
