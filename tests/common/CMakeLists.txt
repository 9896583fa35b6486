find_package(Vulkan REQUIRED)

shadercook_add_library(shadercook_test_support compilation.cpp)
target_link_libraries(shadercook_test_support PUBLIC shadercook_test_settings shadercook_platform shadercook_spirv_tools)

shadercook_add_library(shadercook_compute_device compute_device.cpp)
target_link_libraries(shadercook_compute_device PUBLIC shadercook_test_settings PRIVATE Vulkan::Vulkan)

find_library(SHADERCOOK_SHADERC shaderc PATHS "$ENV{SHADER_PEERS}/lib" "$ENV{HOME}/.cache/shader-peers/lib"
             NO_DEFAULT_PATH DOC "The peers' libshaderc, for the benchmark and the random programs")
if(SHADERCOOK_SHADERC)
    cmake_path(GET SHADERCOOK_SHADERC PARENT_PATH peer_libraries)
    shadercook_add_library(shadercook_peer_compiler peer_compiler.cpp)
    target_include_directories(shadercook_peer_compiler SYSTEM PRIVATE "${peer_libraries}/../include")
    target_link_libraries(shadercook_peer_compiler PUBLIC shadercook_test_support)
    target_compile_definitions(shadercook_peer_compiler INTERFACE SHADERCOOK_HAS_PEER)
    # Passed as flags, because CMake warns that the directory hides system libraries. libshaderc needs its newer copies.
    target_link_libraries(shadercook_peer_compiler INTERFACE
        "-Wl,${SHADERCOOK_SHADERC},-rpath,${peer_libraries},--allow-shlib-undefined")
endif()
