carom_add_test(force_test SOURCES force_test.cpp held_force_test.cpp speed_test.cpp
    steering_test.cpp zone_test.cpp)
