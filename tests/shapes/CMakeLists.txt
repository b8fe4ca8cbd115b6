carom_add_test(shapes_test SOURCES obstacle_test.cpp)
carom_add_test(surface_test SOURCES surface_test.cpp LABELS heavy)
