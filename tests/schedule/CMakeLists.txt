carom_add_test(schedule_test SOURCES shortcut_test.cpp)
carom_add_test(oracle_test OPTIMISED SOURCES oracle_test.cpp rough_scene_test.cpp)
carom_add_test(threads_test SOURCES threads_test.cpp LABELS heavy)
carom_add_test(gas_test SOURCES gas_test.cpp LABELS heavy)
