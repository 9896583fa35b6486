shadercook_add_library(shadercook_dropin
    argument_parser.cpp
    dropin.cpp
    dxc.cpp
    invocation.cpp
    glslang.cpp
    glslc.cpp
    c_array_output.cpp
)
target_compile_definitions(shadercook_dropin PRIVATE SHADERCOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(shadercook_dropin PRIVATE shadercook_archive shadercook_depfile shadercook_platform shadercook_spirv_tools)
