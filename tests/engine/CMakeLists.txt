carom_add_test(engine_test
  SOURCES event_test.cpp every_field_test.cpp moving_obstacle_test.cpp orientation_test.cpp
          preview_test.cpp query_test.cpp random_edit_test.cpp sensor_test.cpp trait_test.cpp)
# The sanitizers have an allocator of their own.
if(NOT CAROM_SANITIZE)
  carom_add_test(allocation_test SOURCES allocation_test.cpp)
endif()
carom_add_test(matter_test
  SOURCES heat_test.cpp load_test.cpp rough_impact_test.cpp shaking_test.cpp shear_test.cpp
          source_test.cpp well_test.cpp)
