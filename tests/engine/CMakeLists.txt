find_package(rapidcheck REQUIRED)

carom_add_test(engine_test
  SOURCES calendar_test.cpp collision_test.cpp conservation_test.cpp endless_run_test.cpp
          lanes_test.cpp obstacle_test.cpp resting_test.cpp sleep_test.cpp world_test.cpp
  LIBRARIES rapidcheck)
carom_add_test(oracle_test OPTIMISED SOURCES oracle_test.cpp rough_scene_test.cpp)
carom_add_test(crowd_test SOURCES gas_test.cpp pile_test.cpp LABELS heavy)
