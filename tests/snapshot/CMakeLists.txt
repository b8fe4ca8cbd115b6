carom_add_test(snapshot_test SOURCES durable_snapshot_test.cpp snapshot_test.cpp)
target_compile_definitions(snapshot_test PRIVATE CAROM_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
