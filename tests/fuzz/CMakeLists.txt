shadercook_add_library(shadercook_fuzz_targets
    compiler_targets.cpp manifest_targets.cpp mutator.cpp file_format_targets.cpp targets.cpp)
target_link_libraries(shadercook_fuzz_targets PUBLIC shadercook_harness shadercook_archive shadercook_batch shadercook_manifests)

shadercook_add_test_program(fuzz_mutants SOURCES mutants_main.cpp LIBRARIES shadercook_fuzz_targets)

# Only the preset "fuzz" has the instrumentation that libFuzzer requires.
shadercook_add_test_program(fuzz SOURCES libfuzzer_main.cpp LIBRARIES shadercook_fuzz_targets -fsanitize=fuzzer)
set_target_properties(fuzz PROPERTIES EXCLUDE_FROM_ALL TRUE)

# These seeds are not the shader tests, so that adding a test never changes the mutants.
set(seeds "${CMAKE_CURRENT_SOURCE_DIR}/seeds")
add_test(NAME fuzz/cook COMMAND shadercook cook "${seeds}/cooked.toml" -o cooked)
add_test(NAME fuzz/shard COMMAND shadercook cook "${seeds}/cooked.toml" -o shard --shard 1/1)
set_tests_properties(fuzz/cook fuzz/shard PROPERTIES FIXTURES_SETUP fuzz_seeds)

function(add_mutant_test target count)
    add_test(NAME fuzz/${target} COMMAND fuzz_mutants ${target} 1 ${count} ${ARGN})
    set_tests_properties(fuzz/${target} PROPERTIES LABELS fuzz FIXTURES_REQUIRED fuzz_seeds)
endfunction()

add_mutant_test(preprocessor 2000 "${seeds}/a.frag")
add_mutant_test(glsl 2000 "${seeds}/a.frag" "${seeds}/a.vert")
add_mutant_test(hlsl 2000 "${seeds}/b.frag.hlsl")
add_mutant_test(toml 2000 "${seeds}/game.toml" "${seeds}/cooked.toml")
add_mutant_test(shadermake 2000 "${seeds}/game.cfg")
add_mutant_test(archive 200 cooked/cooked.spvpack shard/cooked.spvpack)
add_mutant_test(state 2000 cooked/cooked.state)
