# Compiler and linker settings of the project's own targets.
include(CheckCXXSourceCompiles)
include(CheckIPOSupported)

# Only the tool and the compiler library need C++23. The runtime is C++17.
function(shadercook_check_compiler)
    set(found "${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
    string(CONCAT advice "Set CMAKE_CXX_COMPILER, or, in a game, use an installed shadercook: "
        "set SHADERCOOK_BUILD_TOOL=OFF and SHADERCOOK_EXECUTABLE.")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
            message(FATAL_ERROR "shadercook requires GCC 16 or later, but ${found}. ${advice}")
        endif()
        return()
    endif()
    if("cxx_std_23" IN_LIST CMAKE_CXX_COMPILE_FEATURES)
        try_compile(supported SOURCES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cxx23_check.cpp" NO_CACHE
            CXX_STANDARD 23 CMAKE_FLAGS -DCMAKE_CXX_SCAN_FOR_MODULES=OFF OUTPUT_VARIABLE log)
    endif()
    if(NOT supported)
        message(FATAL_ERROR "shadercook requires the C++23 support of GCC 16 and its standard library, but ${found}, "
            "which cannot compile cmake/cxx23_check.cpp. Clang selects a libstdc++ with --gcc-install-dir. ${advice}\n"
            "${log}")
    endif()
endfunction()

if(SHADERCOOK_BUILD_TOOL)
    shadercook_check_compiler()
endif()

# As a subproject, the tool is optimized in every configuration. These variables are scoped to this project.
if(NOT PROJECT_IS_TOP_LEVEL)
    string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}")
    foreach(config IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
        string(TOUPPER "${config}" config)
        set(CMAKE_CXX_FLAGS_${config} "")
    endforeach()
    set(CMAKE_UNITY_BUILD OFF)
    set(CMAKE_CXX_CLANG_TIDY "")
endif()

function(shadercook_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_23)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    # As a subproject, override the game's warning, exception and RTTI flags.
    if(MSVC)
        # The compiler's tables take more steps to evaluate than MSVC allows by default.
        target_compile_options(${target} PRIVATE "$<IF:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,/W4,/w>" /EHsc /GR /utf-8 /bigobj
            "$<IF:$<CXX_COMPILER_ID:MSVC>,/constexpr:steps,/clang:-fconstexpr-steps=>16777216")
    elseif(NOT PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE -w -fexceptions -frtti)
    else()
        # Table rows leave out the trailing fields that they do not need.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    endif()
endfunction()

# Adds a static library of the tool. Its include paths start at the project's root.
function(shadercook_add_library target)
    add_library(${target} STATIC ${ARGN})
    shadercook_configure_target(${target})
    target_link_libraries(${target} PUBLIC shadercook_compiler shadercook_support_headers)
endfunction()

# For sources that instantiate many templates but are not on a hot path.
function(shadercook_optimize_for_size)
    if(NOT MSVC)
        set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS
            "$<$<OR:$<CONFIG:Release,RelWithDebInfo>,$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>>:-Os>")
    endif()
endfunction()

# Dynamic loading takes longer than compiling a shader. Sanitizers require it.
function(shadercook_link_statically target)
    if(NOT SHADERCOOK_STATIC OR MSVC OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
        return()
    endif()
    set(CMAKE_REQUIRED_QUIET TRUE)
    set(CMAKE_REQUIRED_LINK_OPTIONS -static)
    check_cxx_source_compiles("#include <thread>\nint main() { std::thread([] {}).join(); }" SHADERCOOK_CAN_LINK_STATICALLY)
    get_property(needs_shared GLOBAL PROPERTY SHADERCOOK_NEEDS_SHARED_LIBRARY)
    if(SHADERCOOK_CAN_LINK_STATICALLY AND NOT needs_shared)
        target_link_options(${target} PRIVATE -static)
    endif()
endfunction()

# Links the first of the imported libraries that exists; name the static one first.
function(shadercook_link_first_of target)
    foreach(library IN LISTS ARGN)
        if(TARGET ${library})
            target_link_libraries(${target} PRIVATE ${library})
            get_target_property(type ${library} TYPE)
            if(NOT type STREQUAL "STATIC_LIBRARY")
                set_property(GLOBAL PROPERTY SHADERCOOK_NEEDS_SHARED_LIBRARY TRUE)
            endif()
            return()
        endif()
    endforeach()
    message(FATAL_ERROR "None of these libraries was found: ${ARGN}")
endfunction()

# Parsing the standard headers is a third of the build. Only in Release, since clang-tidy cannot read GCC's files.
function(shadercook_precompile_standard_headers target)
    if(CMAKE_BUILD_TYPE STREQUAL "Release" OR NOT PROJECT_IS_TOP_LEVEL)
        target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <memory> <optional> <span> <string>
            <vector> <spirv/unified1/spirv.hpp>)
    endif()
endfunction()

# The compiler library is installed, so it has fat LTO objects, which any linker can use.
function(shadercook_optimize_at_link_time)
    if(NOT SHADERCOOK_LTO OR NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR WIN32)
        return()
    endif()
    check_ipo_supported(RESULT supported)
    if(supported)
        target_compile_options(shadercook_compiler PRIVATE -flto -ffat-lto-objects)
        target_compile_options(shadercook_support PRIVATE -flto -ffat-lto-objects)
        target_link_options(shadercook_compiler INTERFACE
            "$<BUILD_INTERFACE:$<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,shadercook>,-flto=auto,-fno-lto>>")
    endif()
endfunction()
