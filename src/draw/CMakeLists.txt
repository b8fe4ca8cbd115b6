find_package(fmt REQUIRED)

add_library(carom_draw STATIC
  camera.cpp
  compose.cpp
  film/gif.cpp
  film/mp4.cpp
  film/paint.cpp
  film/palette.cpp
  film/png.cpp
  obstacles_2d.cpp
  pen.cpp
  scenery.cpp
  scenery_2d.cpp
  scenery_3d.cpp
  stage.cpp
  state.cpp
  table.cpp
  trails.cpp)
carom_target_defaults(carom_draw)
target_link_libraries(carom_draw
  PUBLIC carom_formats
  PRIVATE fmt::fmt glm::glm PkgConfig::picture_files)
