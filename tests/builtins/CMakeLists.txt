shadercook_add_test(builtins_test
    SOURCES features_test.cpp folding_test.cpp overloads.cpp overloads_test.cpp
    LIBRARIES shadercook_test_support shadercook_compute_device)

shadercook_add_test_program(run_compute SOURCES peers/run_compute.cpp LIBRARIES shadercook_compute_device)
shadercook_add_script_tests(peers/builtin_peers_test.py)
