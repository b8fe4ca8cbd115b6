add_library(carom_trials STATIC edits.cpp enliven.cpp furnish.cpp generate.cpp ledger.cpp referee.cpp
  shrink.cpp)
carom_target_defaults(carom_trials)
target_include_directories(carom_trials PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(carom_trials PUBLIC carom::carom)
if(NOT MSVC)
  target_compile_options(carom_trials PRIVATE -Og)
endif()

carom_add_test(generated_test SOURCES generated_test.cpp LIBRARIES carom_trials)
target_compile_definitions(generated_test PRIVATE CAROM_TRIALS=$<IF:$<BOOL:${CAROM_SANITIZE}>,40,400>)

if(CAROM_BUILD_APPS)
  add_executable(hunt hunt.cpp)
  carom_target_defaults(hunt)
  target_link_libraries(hunt PRIVATE carom_trials carom_formats)
endif()
