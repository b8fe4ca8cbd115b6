carom_add_test(measure_test
  SOURCES gas_test.cpp measurement_test.cpp pacer_test.cpp room_test.cpp
  LIBRARIES carom_measure)
