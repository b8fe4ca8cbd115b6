carom_add_test(islands_test SOURCES sleep_test.cpp)
carom_add_test(pile_test SOURCES pile_test.cpp partial_sleep_test.cpp LABELS heavy)
target_sources(threads_test PRIVATE shared_pile_test.cpp)
