find_package(GTest REQUIRED)
include(GoogleTest)

# shadercook_add_test_program(NAME SOURCES FILE... [LIBRARIES TARGET...])
#
# An executable in the build's tests/bin. It may include the compiler's private headers and those under tests/, and
# has the macros SHADERCOOK_SOURCE_DIR and SHADERCOOK_BINARY_DIR.
function(shadercook_add_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    shadercook_configure_target(${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    target_link_libraries(${name} PRIVATE shadercook_test_settings ${arg_LIBRARIES})
endfunction()

# shadercook_add_test(NAME SOURCES FILE... [LIBRARIES TARGET...] [THREADED])
#
# A GoogleTest program, each of whose tests is one of CTest's. THREADED ones also run under ThreadSanitizer.
function(shadercook_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "THREADED" "" "SOURCES;LIBRARIES")
    shadercook_add_test_program(${name} SOURCES ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES} GTest::gmock_main)
    set(label serial)
    if(arg_THREADED)
        set(label threaded)
        add_dependencies(threaded_tests ${name})
    endif()
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES LABELS ${label})
endfunction()

# shadercook_add_script_tests(FILE...)
#
# Python unittest files that run the built tool, with common/project.py.
function(shadercook_add_script_tests)
    find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
    foreach(script IN LISTS ARGN)
        cmake_path(GET script STEM name)
        add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
        set_property(TEST ${name} PROPERTY ENVIRONMENT "SHADERCOOK=$<TARGET_FILE:shadercook>"
            "SHADERCOOK_BINARY_DIR=${PROJECT_BINARY_DIR}" "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/common")
    endforeach()
endfunction()

# Tests cook shaders as a game does.
include("${PROJECT_SOURCE_DIR}/cmake/AddShaders.cmake")
shadercook_choose_tool(found shadercook TRUE)
shadercook_add_runtime()

add_custom_target(threaded_tests)

add_library(shadercook_test_settings INTERFACE)
target_include_directories(shadercook_test_settings INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(shadercook_test_settings INTERFACE shadercook_internals)
target_compile_definitions(shadercook_test_settings INTERFACE
    SHADERCOOK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SHADERCOOK_BINARY_DIR="${PROJECT_BINARY_DIR}")

add_subdirectory(common)
file(GLOB directories CONFIGURE_DEPENDS "*/CMakeLists.txt")
list(FILTER directories EXCLUDE REGEX "/common/CMakeLists.txt$")
foreach(directory IN LISTS directories)
    cmake_path(GET directory PARENT_PATH directory)
    add_subdirectory("${directory}")
endforeach()
