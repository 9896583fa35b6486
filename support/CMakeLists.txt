find_package(fmt REQUIRED)
find_package(SPIRV-Headers REQUIRED)
find_package(xxHash REQUIRED)

# Its objects become part of the compiler library, so that the installed library has no dependency. It uses the value
# types in the compiler's public headers, but none of the compiler's code.
add_library(shadercook_support OBJECT encoding.cpp hash.cpp paths.cpp slot_allocator.cpp text.cpp)
shadercook_configure_target(shadercook_support)
target_link_libraries(shadercook_support PRIVATE shadercook_support_headers)

# Only fmt's headers are used: text.cpp compiles its implementation.
get_target_property(fmt_include_directories fmt::fmt-header-only INTERFACE_INCLUDE_DIRECTORIES)
add_library(shadercook_support_headers INTERFACE)
target_include_directories(shadercook_support_headers INTERFACE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/compiler/include")
target_include_directories(shadercook_support_headers SYSTEM INTERFACE ${fmt_include_directories})
target_link_libraries(shadercook_support_headers INTERFACE SPIRV-Headers::SPIRV-Headers xxHash::headers)
