carom_add_test(make_test SOURCES gas_test.cpp LIBRARIES carom_make)
