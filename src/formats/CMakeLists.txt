find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(Iconv REQUIRED)
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)

# In the order in which `carom scenes` lists them.
set(scenes turning-gravity bolas cradle galperin brownian gas-3d
           pile pile-3d hourglass galton-board bowl marbles
           pool-break pool snooker carom pinball)
list(TRANSFORM scenes REPLACE ".+" "${PROJECT_SOURCE_DIR}/scenes/\\0.json")
set(embed ${PROJECT_SOURCE_DIR}/src/scene/embed_scenes.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/built_in_scenes.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${scenes}" -DOUTPUT=${embedded} -P ${embed}
  DEPENDS ${scenes} ${embed}
  COMMENT "Embedding the built-in scenes"
  VERBATIM)

add_library(carom_formats STATIC
  ${embedded}
  ../scene/color_text.cpp
  ../scene/conflicts.cpp
  ../scene/rest_watch.cpp
  ../scene/scene.cpp
  ../scene/scene_check.cpp
  ../scene/scene_view.cpp
  ../scene/separate.cpp
  ../text/number_reader.cpp
  ../text/output_file.cpp
  ../text/problems.cpp
  ../text/text.cpp
  ../text/text_input.cpp
  counted/classroom.cpp
  counted/sph.cpp
  format.cpp
  json/json_decoder.cpp
  json/json_text.cpp
  json/json_tree.cpp
  json/scene_json_reader.cpp
  json/scene_json_writer.cpp
  json/snapshot.cpp
  load_scene.cpp
  reading/ball_rows.cpp
  reading/columns.cpp
  reading/draft.cpp
  reading/elements.cpp
  reading/frames.cpp
  reports/summary.cpp
  save_scene.cpp
  table/cell_splitter.cpp
  table/table_reader.cpp
  table/table_writer.cpp
  xyz/xyz_reader.cpp
  xyz/xyz_text.cpp
  xyz/xyz_writer.cpp)
carom_target_defaults(carom_formats)
target_link_libraries(carom_formats
  PUBLIC carom::carom
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Iconv::Iconv ${LIBCSV_LIBRARY})
target_include_directories(carom_formats SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR})
