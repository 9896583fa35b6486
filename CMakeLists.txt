cmake_minimum_required(VERSION 3.25)
project(ShaderCook VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "An offline cooker of GLSL and HLSL shaders for game builds")

option(SHADERCOOK_WITH_SPIRV_TOOLS "Validate and disassemble modules with SPIRV-Tools" ON)
option(SHADERCOOK_WITH_ZSTD "Write and read shipped archives with zstd" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake/modules")
include(cmake/BuildSettings.cmake)

add_subdirectory(compiler)
add_subdirectory(manifests)
add_subdirectory(depfile)
add_subdirectory(cook)

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build the tests" ON)
    if(BUILD_TESTING)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
