shadercook_add_library(bench_workload workload.cpp)
target_link_libraries(bench_workload PUBLIC shadercook_test_support shadercook_manifests)

shadercook_add_test_program(bench_variants SOURCES variants.cpp LIBRARIES bench_workload)
shadercook_add_test_program(bench_phases SOURCES phases.cpp LIBRARIES bench_workload)
add_custom_target(bench)
add_dependencies(bench shadercook bench_variants bench_phases)

if(TARGET shadercook_peer_compiler)
    shadercook_add_test_program(bench_shaderc SOURCES shaderc.cpp LIBRARIES bench_workload shadercook_peer_compiler)
    add_dependencies(bench bench_shaderc)
endif()
