shadercook_add_script_tests(archive_commands_test.py pipelines_test.py slot_properties_test.py)

shadercook_add_test(packing_test
    SOURCES packing_test.cpp slot_allocator_test.cpp
    LIBRARIES shadercook_archive shadercook_test_support
)
