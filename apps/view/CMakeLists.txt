# What the sandbox does. It knows nothing of windows, so it is tested without one.
add_library(carom_sandbox STATIC
  annotations.cpp
  charts.cpp
  games/maze.cpp
  games/pinball.cpp
  games/pinball_parts.cpp
  games/pool.cpp
  games/pool_marks.cpp
  games/shot.cpp
  grab_tool.cpp
  history.cpp
  mesh_scene.cpp
  placement.cpp
  player.cpp
  sandbox.cpp
  shape_tools.cpp
  tools.cpp
  workbench.cpp)
carom_target_defaults(carom_sandbox)
target_include_directories(carom_sandbox PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(carom_sandbox PUBLIC carom_draw)

if(can_open_window)
  add_subdirectory(window)
endif()
