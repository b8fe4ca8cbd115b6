carom_add_test(merge_test SOURCES merge_test.cpp LIBRARIES merge_rules)
