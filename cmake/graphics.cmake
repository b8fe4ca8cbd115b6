# Looks for what pictures and the sandbox need. Without it the rest of the program still builds.
option(CAROM_PICTURES "Build `carom render` where GLM, libpng and cgif are found" ON)
option(CAROM_WINDOW "Also build `carom view` where SDL2, OpenGL and Dear ImGui are found" ON)
option(CAROM_PLOTS "Plot measurements where Cairo is found" ON)

set(can_draw FALSE)
set(can_open_window FALSE)
find_package(PkgConfig QUIET)

if(CAROM_PICTURES AND PkgConfig_FOUND)
  find_package(glm QUIET CONFIG)
  pkg_check_modules(picture_files QUIET IMPORTED_TARGET GLOBAL libpng>=1.6 cgif)
  if(glm_FOUND AND picture_files_FOUND)
    set(can_draw TRUE)
  endif()
endif()

if(CAROM_WINDOW AND can_draw)
  pkg_check_modules(window QUIET IMPORTED_TARGET GLOBAL sdl2>=2.0.18 gl imgui>=1.86 imgui<1.87)
  if(window_FOUND)
    set(can_open_window TRUE)
  endif()
endif()

message(STATUS "carom render: ${can_draw}; carom view: ${can_open_window}")
