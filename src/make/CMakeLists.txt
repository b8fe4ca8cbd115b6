find_package(fmt REQUIRED)

add_library(carom_make STATIC gas.cpp grow.cpp lattice.cpp portable_math.cpp push_apart.cpp)
carom_target_defaults(carom_make)
target_link_libraries(carom_make PUBLIC carom_formats PRIVATE fmt::fmt)
