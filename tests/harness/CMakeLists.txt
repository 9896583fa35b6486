shadercook_add_library(shadercook_harness expectations.cpp patterns.cpp shader_check.cpp test_job.cpp)
target_link_libraries(shadercook_harness PUBLIC shadercook_test_support shadercook_compute_device)

shadercook_add_test_program(shader_tests SOURCES main.cpp LIBRARIES shadercook_harness)
shadercook_add_test(harness_test SOURCES harness_test.cpp LIBRARIES shadercook_harness)

# One process for each area isolates crashes and lets the areas run in parallel.
file(GLOB areas CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tests" "${PROJECT_SOURCE_DIR}/tests/shaders/*")
foreach(area IN LISTS areas)
    add_test(NAME ${area} COMMAND shader_tests tests/${area}/)
    set_tests_properties(${area} PROPERTIES LABELS shaders)
endforeach()
