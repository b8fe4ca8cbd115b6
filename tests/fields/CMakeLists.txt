carom_add_test(fields_test SOURCES field_test.cpp)

find_program(CAROM_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME generator_test
  COMMAND ${CAROM_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/generator_test.py)
set_tests_properties(generator_test PROPERTIES LABELS heavy)
