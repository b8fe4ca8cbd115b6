carom_add_test(contact_test SOURCES resting_test.cpp)
carom_add_test(scale_test SOURCES scale_test.cpp LABELS heavy)
carom_add_test(mechanism_test SOURCES joint_test.cpp mount_test.cpp)
