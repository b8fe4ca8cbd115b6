add_library(carom
  contact/contacts.cpp
  contact/island_solver.cpp
  contact/islands.cpp
  contact/lane_solver.cpp
  contact/matter.cpp
  contact/precise_solver.cpp
  contact/tick_groups.cpp
  contact/ticker.cpp
  contact/wide_sweeps.cpp
  impact/joint_impulses.cpp
  measure/overlap.cpp
  motion/crew.cpp
  motion/dynamic_tree.cpp
  motion/meeting_time.cpp
  motion/stepped_touch.cpp
  motion/surface.cpp
  motion/surfaces.cpp
  pool/cue.cpp
  pool/rack.cpp
  pool/table.cpp
  schedule/batch.cpp
  schedule/calendar.cpp
  schedule/crowd.cpp
  schedule/gas/agenda.cpp
  schedule/gas/cells.cpp
  schedule/gas/gas_schedule.cpp
  schedule/gas/slabs.cpp
  schedule/grid_plan.cpp
  schedule/level.cpp
  schedule/scheduler.cpp
  snapshot/checksum.cpp
  snapshot/derived_rest.cpp
  snapshot/describe.cpp
  snapshot/durable.cpp
  snapshot/rebuild.cpp
  snapshot/version_1.cpp
  world/cascade.cpp
  world/collider.cpp
  world/engine.cpp
  world/gas_runner.cpp
  world/gas_stretch.cpp
  world/obstacles.cpp
  world/own_balls.cpp
  world/queries.cpp
  world/snapshot.cpp
  world/validate.cpp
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
  set_source_files_properties(world/engine.cpp PROPERTIES COMPILE_DEFINITIONS CAROM_VALIDATE)
endif()

if(CAROM_SIMD)
  find_package(hwy 1.0 QUIET CONFIG)
endif()
if(hwy_FOUND)
  target_sources(carom PRIVATE schedule/batch_simd.cpp schedule/crowd_simd.cpp
    schedule/gas/look_simd.cpp)
  target_compile_definitions(carom PRIVATE CAROM_HIGHWAY)
  target_link_libraries(carom PRIVATE hwy::hwy)
  set(CAROM_USES_HIGHWAY TRUE PARENT_SCOPE)
else()
  set(CAROM_USES_HIGHWAY FALSE PARENT_SCOPE)
endif()

add_subdirectory(measure EXCLUDE_FROM_ALL)
