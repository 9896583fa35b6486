shadercook_add_script_tests(generated_header_test.py)

add_shaders(header_test_shaders MANIFEST shaders/kit.toml CONFIG debug EMBED HEADER_PARTS varied forward)

find_package(glm REQUIRED)
find_package(Vulkan REQUIRED)
shadercook_add_test(header_test SOURCES header_test.cpp
    LIBRARIES header_test_shaders shadercook_compute_device glm::glm Vulkan::Headers)

add_shaders(vulkan_layout_test_shaders MANIFEST shaders/layouts.toml EMBED)
shadercook_add_test(vulkan_layout_test SOURCES vulkan_layout_test.cpp LIBRARIES vulkan_layout_test_shaders Vulkan::Vulkan)
