include(GNUInstallDirs)
include(ShaderCookRuntime.cmake)

# The tool links a separate copy of the runtime, built with the tool's settings instead of a game's.
shadercook_add_runtime_library(shadercook_tool_runtime static)
shadercook_configure_target(shadercook_tool_runtime)

set(destination "${CMAKE_INSTALL_LIBDIR}/cmake/ShaderCook/runtime")
set(compiler_headers "${PROJECT_SOURCE_DIR}/compiler/include/shadercook")
install(DIRECTORY include/shadercook TYPE INCLUDE)
install(DIRECTORY include src DESTINATION "${destination}")
install(FILES ShaderCookRuntime.cmake "${PROJECT_SOURCE_DIR}/cmake/modules/FindxxHash.cmake" DESTINATION "${destination}")
install(FILES "${compiler_headers}/reflection.h" "${compiler_headers}/stage.h" DESTINATION "${destination}/include/shadercook")
