carom_add_test(measure_test SOURCES measurement_test.cpp pacer_test.cpp LIBRARIES carom_measure)
