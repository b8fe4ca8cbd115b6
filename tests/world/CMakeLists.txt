carom_add_test(world_test SOURCES world_test.cpp)
