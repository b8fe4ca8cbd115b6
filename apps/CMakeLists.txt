include(${PROJECT_SOURCE_DIR}/cmake/program_libraries.cmake)

add_subdirectory(cli)
if(can_draw)
  add_subdirectory(view)
endif()
