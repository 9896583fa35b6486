# The private headers, which only the compiler and the tests may include.
add_library(shadercook_internals INTERFACE)
target_include_directories(shadercook_internals INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(shadercook_internals INTERFACE shadercook_support_headers)

add_library(shadercook_compiler STATIC $<TARGET_OBJECTS:shadercook_support>)
add_library(ShaderCook::compiler ALIAS shadercook_compiler)
shadercook_configure_target(shadercook_compiler)
shadercook_precompile_standard_headers(shadercook_compiler)
target_include_directories(shadercook_compiler PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(shadercook_compiler PRIVATE "$<BUILD_INTERFACE:shadercook_internals>")

# Each directory may include only those before it.
foreach(directory IN ITEMS base source types tree builtins preprocess sema glsl hlsl link ir lower optimize spirv reflect driver)
    add_subdirectory(${directory})
endforeach()
