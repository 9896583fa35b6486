shadercook_add_test(runtime_test SOURCES runtime_test.cpp LIBRARIES ShaderCook::runtime THREADED)
