find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)

add_executable(carom_cli
  command_line.cpp
  console.cpp
  main.cpp
  make.cpp
  progress_bar.cpp
  rest_watch.cpp
  run.cpp
  run_outputs.cpp
  scenes.cpp
  signals.cpp
  summary.cpp)
carom_target_defaults(carom_cli)
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom)
target_compile_definitions(carom_cli PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
target_link_libraries(carom_cli PRIVATE carom_formats carom_make CLI11::CLI11 fmt::fmt)

install(TARGETS carom_cli)
