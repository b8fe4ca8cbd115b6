carom_add_test(breakout_test SOURCES breakout_test.cpp LIBRARIES breakout_rules)
carom_add_test(merge_test SOURCES merge_test.cpp LIBRARIES merge_rules)
add_dependencies(merge_test example-pool-search)

add_test(NAME PoolSearch.FindsAShotThatPotsABall COMMAND example-pool-search)
set_tests_properties(PoolSearch.FindsAShotThatPotsABall PROPERTIES
  LABELS heavy PASS_REGULAR_EXPRESSION "ball [1-9][0-9]? drops")
