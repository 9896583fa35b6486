# Defines the runtime library, which reads archives. It is built from source, with the game's compiler and flags.
include_guard(GLOBAL)

option(SHADERCOOK_WITH_ZSTD "Write and read shipped archives with zstd" ON)

# `zstd_linkage` is shared or static. If zstd's package provides only the other kind, that one is used.
function(shadercook_add_runtime_library target zstd_linkage)
    set(directory "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    # The installed directory is self-contained. In the source tree, FindxxHash and reflection.h are elsewhere.
    list(APPEND CMAKE_MODULE_PATH "${directory}" "${directory}/../../cmake/modules")
    set(include_dirs "${directory}/include")
    if(NOT EXISTS "${directory}/include/shadercook/reflection.h")
        cmake_path(SET compiler_headers NORMALIZE "${directory}/../../compiler/include")
        list(APPEND include_dirs "${compiler_headers}")
    endif()

    set(sources archive.cpp archive_format.cpp mapped_file.cpp validate_index.cpp)
    find_package(xxHash MODULE REQUIRED)
    set(libraries xxHash::headers)
    if(SHADERCOOK_WITH_ZSTD)
        find_package(zstd CONFIG REQUIRED)
        set(zstd zstd::libzstd_${zstd_linkage})
        if(NOT TARGET ${zstd})
            set(zstd $<TARGET_NAME_IF_EXISTS:zstd::libzstd_shared> $<TARGET_NAME_IF_EXISTS:zstd::libzstd_static>)
        endif()
        list(APPEND libraries ${zstd})
        list(APPEND sources decompress.cpp)
    else()
        list(APPEND sources decompress_absent.cpp)
    endif()
    list(TRANSFORM sources PREPEND "${directory}/src/")

    add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
    target_compile_features(${target} PUBLIC cxx_std_17)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE TRUE CXX_SCAN_FOR_MODULES OFF)
    target_include_directories(${target} PUBLIC ${include_dirs})
    target_link_libraries(${target} PRIVATE ${libraries})
endfunction()

# Defines ShaderCook::runtime unless it exists.
function(shadercook_add_runtime)
    if(NOT TARGET shadercook_runtime)
        shadercook_add_runtime_library(shadercook_runtime shared)
        add_library(ShaderCook::runtime ALIAS shadercook_runtime)
    endif()
endfunction()
