# Redirects the samples' find_package(ShaderCook) to this build.
file(CONFIGURE OUTPUT "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/shadercook-config.cmake" CONTENT "")
# clang-tidy rejects the flags with which GCC scans for C++ modules.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# EXCLUDE_FROM_ALL keeps their install rules out of this project's.
foreach(sample IN ITEMS minimal renderer live_compile)
    add_subdirectory("${PROJECT_SOURCE_DIR}/samples/${sample}" ${sample} EXCLUDE_FROM_ALL)
    target_compile_options(${sample} PRIVATE $<TARGET_PROPERTY:shadercook_compiler,COMPILE_OPTIONS>)
endforeach()
add_custom_target(samples ALL)
add_dependencies(samples minimal renderer live_compile)

shadercook_add_script_tests(samples_test.py)
