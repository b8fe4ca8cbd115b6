# The file formats and the scene generators serve the programs. They are not installed.
add_subdirectory(${PROJECT_SOURCE_DIR}/src/formats formats)
add_subdirectory(${PROJECT_SOURCE_DIR}/src/make make)

include(${PROJECT_SOURCE_DIR}/cmake/graphics.cmake)
if(can_draw)
  add_subdirectory(${PROJECT_SOURCE_DIR}/src/draw draw)
endif()

add_subdirectory(cli)
if(can_draw)
  add_subdirectory(view)
endif()
