# The measurements of a run. They need the engine alone, and are not installed.
carom_sources(sources measure)
add_library(carom_measure STATIC ${sources})
carom_target_defaults(carom_measure)
set_target_properties(carom_measure PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(carom_measure PUBLIC carom::carom)
