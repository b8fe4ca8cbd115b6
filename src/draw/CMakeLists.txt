find_package(fmt REQUIRED)

add_library(carom_draw STATIC
  camera.cpp
  compose.cpp
  gif.cpp
  mp4.cpp
  obstacles_2d.cpp
  paint.cpp
  palette.cpp
  pen.cpp
  png.cpp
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
