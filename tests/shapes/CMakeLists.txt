carom_add_test(shapes_test SOURCES obstacle_test.cpp)
carom_add_test(surface_test SOURCES surface_test.cpp LABELS heavy)
carom_add_test(level_test SOURCES level_test.cpp one_way_test.cpp rolling_test.cpp)
