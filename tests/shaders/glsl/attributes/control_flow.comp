#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_subgroup_uniform_control_flow : require
layout(binding = 0) buffer Data { int n; };
void main() [[subgroup_uniform_control_flow]] {
    [[dont_unroll, dependency_length(2)]] for (int i = 0; i < n; ++i) n -= i;  // warning: the loop hint 'dependency_length'
    [[branch]] if (n > 1) n = 0;
    [[unroll]] n = 1;             // warning: attribute 'unroll' is ignored: it applies only to loops
    [[speedy]] while (n > 5) --n;  // warning: unknown attribute 'speedy'
}
// spirv: SubgroupUniformControlFlowKHR
// spirv: DontUnroll
// spirv: DontFlatten
