find_package(rapidcheck REQUIRED)

carom_add_test(engine_test
  SOURCES calendar_test.cpp collision_sum_test.cpp collision_test.cpp conservation_test.cpp
          cradle_test.cpp endless_run_test.cpp lanes_test.cpp obstacle_test.cpp resting_test.cpp
          sleep_test.cpp world_test.cpp
  LIBRARIES rapidcheck)
carom_add_test(game_test
  SOURCES durable_snapshot_test.cpp event_test.cpp moving_obstacle_test.cpp query_test.cpp
          random_edit_test.cpp sensor_test.cpp simultaneous_test.cpp six_digits_test.cpp
          snapshot_test.cpp trait_test.cpp)
target_compile_definitions(game_test PRIVATE CAROM_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
# The sanitizers have an allocator of their own.
if(NOT CAROM_SANITIZE)
  carom_add_test(allocation_test SOURCES allocation_test.cpp)
endif()
carom_add_test(oracle_test OPTIMISED SOURCES oracle_test.cpp rough_scene_test.cpp)
carom_add_test(gas_schedule_test SOURCES gas_schedule_test.cpp)
carom_add_test(threads_test SOURCES threads_test.cpp LABELS heavy)
carom_add_test(crowd_test
  SOURCES gas_test.cpp pile_test.cpp scale_test.cpp surface_test.cpp LABELS heavy)
