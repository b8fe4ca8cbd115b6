carom_add_test(islands_test SOURCES sleep_test.cpp)
carom_add_test(pile_test SOURCES pile_test.cpp LABELS heavy)
