# The measurements of a run. They need the engine alone, and are not installed.
add_library(carom_measure STATIC
  crowding.cpp
  displacement.cpp
  gauge.cpp
  measurement.cpp
  pair_distribution.cpp
  polytope.cpp
  room.cpp
  speed_distribution.cpp
  survey.cpp
  theory.cpp)
carom_target_defaults(carom_measure)
set_target_properties(carom_measure PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(carom_measure PUBLIC carom::carom)
