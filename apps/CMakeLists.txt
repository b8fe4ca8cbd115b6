include(${PROJECT_SOURCE_DIR}/cmake/program_libraries.cmake)

if(CAROM_PLOTS AND PkgConfig_FOUND)
  pkg_check_modules(cairo QUIET IMPORTED_TARGET GLOBAL cairo-png cairo-pdf cairo-svg)
  if(cairo_FOUND)
    add_subdirectory(${PROJECT_SOURCE_DIR}/src/plot plot)
  endif()
endif()

add_subdirectory(cli)
if(can_draw)
  add_subdirectory(view)
endif()
