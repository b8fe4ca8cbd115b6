carom_add_test(text_test SOURCES output_file_test.cpp text_test.cpp LIBRARIES carom_formats)
