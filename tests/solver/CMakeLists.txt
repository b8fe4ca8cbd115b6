carom_add_test(solver_test SOURCES lanes_test.cpp)
