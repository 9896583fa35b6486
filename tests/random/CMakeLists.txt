shadercook_add_library(shadercook_program_generator access_properties.cpp expression_generator.cpp generator_state.cpp
    preludes.cpp program_generator.cpp qualifier_routes.cpp)
target_link_libraries(shadercook_program_generator PUBLIC shadercook_test_settings)
# For spv::HasResultAndType()
target_compile_definitions(shadercook_program_generator PRIVATE SPV_ENABLE_UTILITY_CODE)

shadercook_add_test_program(random_programs SOURCES comparison.cpp dxc_compiler.cpp main.cpp
    LIBRARIES shadercook_program_generator shadercook_test_support shadercook_compute_device
              $<TARGET_NAME_IF_EXISTS:shadercook_peer_compiler>)
shadercook_add_test(access_properties_test SOURCES access_properties_test.cpp
    LIBRARIES shadercook_program_generator shadercook_test_support)

# Lavapipe takes ten times as long to compile a module as the compilers and the validator together.
foreach(first IN ITEMS 0 15)
    add_test(NAME random_programs/${first} COMMAND random_programs --first ${first} --count 15)
endforeach()
add_test(NAME random_programs/qualifiers COMMAND random_programs --first 30 --count 100 --no-execute)
# The sanitizer builds run only tests with a label.
set_tests_properties(random_programs/0 PROPERTIES LABELS shaders)
