find_package(CLI11 REQUIRED)

shadercook_add_library(shadercook_cli command_line.cpp commands.cpp)
target_compile_definitions(shadercook_cli PRIVATE SHADERCOOK_VERSION="${PROJECT_VERSION}")
target_link_libraries(shadercook_cli PUBLIC shadercook_batch PRIVATE CLI11::CLI11)
shadercook_optimize_for_size(command_line.cpp)

add_executable(shadercook main.cpp)
add_executable(ShaderCook::shadercook ALIAS shadercook)
shadercook_configure_target(shadercook)
target_link_libraries(shadercook PRIVATE shadercook_cli shadercook_dropin)
set_target_properties(shadercook PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
shadercook_link_statically(shadercook)

# Sanitizers must intercept every allocation.
if(LINUX AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_sources(shadercook PRIVATE ../platform/free_list_allocator.cpp)
endif()
