find_package(fmt REQUIRED)

add_library(carom_plot STATIC plot.cpp scale.cpp)
carom_target_defaults(carom_plot)
target_link_libraries(carom_plot PRIVATE fmt::fmt PkgConfig::cairo)
