find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)

# All that `carom` and `carom-view` share. They differ only in what `view` does.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(view|render|[a-z]+_absent)\\.cpp$")
add_library(carom_commands OBJECT ${sources})
carom_target_defaults(carom_commands)
target_compile_definitions(carom_commands PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
target_link_libraries(carom_commands
  PUBLIC carom_formats carom_make carom_run fmt::fmt PRIVATE CLI11::CLI11)
if(TARGET carom_draw)
  target_sources(carom_commands PRIVATE render.cpp)
  target_link_libraries(carom_commands PUBLIC carom_draw)
else()
  target_sources(carom_commands PRIVATE render_absent.cpp)
endif()
if(TARGET carom_plot)
  target_link_libraries(carom_commands PUBLIC carom_plot)
else()
  target_sources(carom_commands PRIVATE plot_absent.cpp)
endif()

add_executable(carom_cli view.cpp)
carom_target_defaults(carom_cli)
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom)
target_link_libraries(carom_cli PRIVATE carom_commands)

install(TARGETS carom_cli)
install(FILES ${PROJECT_SOURCE_DIR}/schema/scene.schema.json
        DESTINATION ${CMAKE_INSTALL_DATADIR}/carom)
