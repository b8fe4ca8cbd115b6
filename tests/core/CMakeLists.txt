carom_add_test(core_test SOURCES six_digits_test.cpp)
