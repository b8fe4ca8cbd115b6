find_package(fmt REQUIRED)

# Without Inter, the window falls back on Dear ImGui's own font.
set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/inter)
find_file(CAROM_REGULAR_FONT Inter-Regular.otf PATHS ${font_folders})
find_file(CAROM_STRONG_FONT Inter-SemiBold.otf PATHS ${font_folders})

set(shading ${PROJECT_SOURCE_DIR}/src/draw/film/shading.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shading})
file(READ ${shading} shading_text)
file(CONFIGURE OUTPUT shading.glsl.inc CONTENT "R\"glsl(@shading_text@)glsl\"\n" @ONLY)

add_library(carom_window STATIC
  app.cpp
  ball_panel.cpp
  bars.cpp
  cards.cpp
  cue_panel.cpp
  file_chooser.cpp
  gallery.cpp
  game_keys.cpp
  gl_painter.cpp
  gl_program.cpp
  gl_solid_layer.cpp
  imgui_versions.cpp
  input.cpp
  interface.cpp
  keys.cpp
  plots.cpp
  side_panel.cpp
  theme.cpp
  widgets.cpp
  window.cpp)
carom_target_defaults(carom_window)
target_include_directories(carom_window PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(carom_window PRIVATE
  CAROM_REGULAR_FONT="${CAROM_REGULAR_FONT}" CAROM_STRONG_FONT="${CAROM_STRONG_FONT}")
target_include_directories(carom_window SYSTEM PUBLIC ${IMGUI_INCLUDE_DIR} ${IMGUI_BACK_ENDS_DIR})
target_link_libraries(carom_window PUBLIC
  carom_sandbox ${IMGUI_LIBRARY} ${stb_LINK_LIBRARIES} PkgConfig::window fmt::fmt ${CMAKE_DL_LIBS})

add_executable(carom_view command.cpp)
carom_target_defaults(carom_view)
set_target_properties(carom_view PROPERTIES OUTPUT_NAME carom-view)
target_link_libraries(carom_view PRIVATE carom_commands carom_window)

# ./carom builds it only for a command that needs it.
install(TARGETS carom_view OPTIONAL)
