find_package(fmt REQUIRED)

carom_sources(sources draw)
add_library(carom_draw STATIC ${sources})
carom_target_defaults(carom_draw)
target_link_libraries(carom_draw
  PUBLIC carom_formats
  PRIVATE fmt::fmt glm::glm PkgConfig::picture_files)
