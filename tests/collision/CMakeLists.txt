carom_add_test(collision_test
  SOURCES collision_sum_test.cpp collision_test.cpp conservation_test.cpp cradle_test.cpp
          endless_run_test.cpp simultaneous_test.cpp)
