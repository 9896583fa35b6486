# Provides add_shaders() and the runtime under add_subdirectory() or FetchContent.
include("${PROJECT_SOURCE_DIR}/cook/runtime/ShaderCookRuntime.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddShaders.cmake")

if(SHADERCOOK_BUILD_TOOL AND NOT CMAKE_CROSSCOMPILING)
    shadercook_choose_tool(found shadercook TRUE)
else()
    shadercook_choose_tool(found "" FALSE)
endif()

# With no tool installed on the build machine, build one with the host compiler.
if(NOT found)
    include(ExternalProject)
    set(host_dir "${PROJECT_BINARY_DIR}/host")
    get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(host_tool "${host_dir}/bin/$<$<BOOL:${multi_config}>:Release/>shadercook$<$<BOOL:${CMAKE_HOST_WIN32}>:.exe>")
    ExternalProject_Add(shadercook_host
        SOURCE_DIR "${PROJECT_SOURCE_DIR}"
        BINARY_DIR "${host_dir}"
        CONFIGURE_COMMAND "${CMAKE_COMMAND}" -E env --unset=CXX --unset=CXXFLAGS --unset=LDFLAGS
            --unset=CMAKE_TOOLCHAIN_FILE "${CMAKE_COMMAND}" -S <SOURCE_DIR> -B <BINARY_DIR> -G "${CMAKE_GENERATOR}"
            "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF -DSHADERCOOK_LTO=OFF
        BUILD_COMMAND "${CMAKE_COMMAND}" --build <BINARY_DIR> --config Release --target shadercook
        BUILD_BYPRODUCTS "${host_tool}"
        INSTALL_COMMAND ""
        EXCLUDE_FROM_ALL TRUE)
    set_property(GLOBAL PROPERTY SHADERCOOK_TOOL "${host_tool}")
    set_property(GLOBAL PROPERTY SHADERCOOK_TOOL_TARGET shadercook_host)
endif()
