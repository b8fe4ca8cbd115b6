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
  pkg_check_modules(window QUIET IMPORTED_TARGET GLOBAL sdl2>=2.0.18 gl)
  # Dear ImGui has no build of its own, so each system lays it out in its own way.
  find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
  find_path(IMGUI_BACK_ENDS_DIR imgui_impl_opengl3.h
            HINTS ${IMGUI_INCLUDE_DIR} PATH_SUFFIXES backends NO_DEFAULT_PATH)
  find_library(IMGUI_LIBRARY imgui)
  pkg_check_modules(stb QUIET stb) # Debian takes it out of Dear ImGui.
  if(IMGUI_INCLUDE_DIR)
    file(STRINGS ${IMGUI_INCLUDE_DIR}/imgui.h imgui_version REGEX "^#define IMGUI_VERSION_NUM ")
    string(REGEX MATCH "[0-9]+" imgui_version "${imgui_version}")
  endif()
  if(window_FOUND AND IMGUI_BACK_ENDS_DIR AND IMGUI_LIBRARY AND imgui_version GREATER_EQUAL 18600)
    set(can_open_window TRUE)
  endif()
endif()

message(STATUS "carom render: ${can_draw}; carom view: ${can_open_window}")
