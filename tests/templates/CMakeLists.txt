# The test runs the C++ compiler with GCC's flags.
if(NOT MSVC)
    shadercook_add_script_tests(template_probes_test.py)
    set_property(TEST template_probes_test APPEND PROPERTY ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
endif()
