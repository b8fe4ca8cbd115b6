add_library(carom
  collision/cascade.cpp
  collision/collider.cpp
  collision/gas_runner.cpp
  collision/gas_stretch.cpp
  contact/contacts.cpp
  contact/tick_groups.cpp
  core/checksum.cpp
  core/thread_pool.cpp
  engine/engine.cpp
  engine/obstacles.cpp
  engine/queries.cpp
  geometry/dynamic_tree.cpp
  islands/island_solver.cpp
  islands/islands.cpp
  islands/ticker.cpp
  models/joint_impulses.cpp
  motion/meeting_time.cpp
  pool/cue.cpp
  pool/rack.cpp
  pool/table.cpp
  schedule/calendar.cpp
  schedule/gas/cells.cpp
  schedule/gas/event_queue.cpp
  schedule/gas/gas_schedule.cpp
  schedule/gas/slabs.cpp
  schedule/grid/grid_plan.cpp
  schedule/grid/level.cpp
  schedule/scheduler.cpp
  schedule/search/batch.cpp
  schedule/tick_predictor.cpp
  shapes/overlap.cpp
  shapes/stepped_touch.cpp
  shapes/surface.cpp
  shapes/surfaces.cpp
  snapshot/derived_rest.cpp
  snapshot/describe.cpp
  snapshot/durable.cpp
  snapshot/rebuild.cpp
  snapshot/snapshot.cpp
  snapshot/version_1.cpp
  solver/lane_solver.cpp
  solver/precise_solver.cpp
  solver/wide_sweeps.cpp
  state/world_state.cpp
  validate/validate.cpp
  world/own_balls.cpp
  world/world.cpp)
add_library(carom::carom ALIAS carom)
carom_target_defaults(carom)
set_target_properties(carom PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Otherwise position-independent code may not inline one of our functions into another.
  target_compile_options(carom PRIVATE -fno-semantic-interposition)
endif()
target_include_directories(carom PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(CAROM_VALIDATE)
  set_source_files_properties(engine/engine.cpp PROPERTIES COMPILE_DEFINITIONS CAROM_VALIDATE)
endif()

if(CAROM_SIMD)
  find_package(hwy 1.0 QUIET CONFIG)
endif()
if(hwy_FOUND)
  target_sources(carom PRIVATE schedule/search/batch_simd.cpp schedule/tick_predictor_simd.cpp
    schedule/gas/look_simd.cpp)
  target_compile_definitions(carom PRIVATE CAROM_HIGHWAY)
  target_link_libraries(carom PRIVATE hwy::hwy)
  set(CAROM_USES_HIGHWAY TRUE PARENT_SCOPE)
else()
  set(CAROM_USES_HIGHWAY FALSE PARENT_SCOPE)
endif()

add_subdirectory(measure EXCLUDE_FROM_ALL)
