find_package(fmt REQUIRED)

carom_sources(sources run)
add_library(carom_run STATIC ${sources})
carom_target_defaults(carom_run)
target_link_libraries(carom_run PUBLIC carom_formats carom_measure PRIVATE fmt::fmt)
