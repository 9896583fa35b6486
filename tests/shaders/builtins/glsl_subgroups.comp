#version 450
#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_KHR_shader_subgroup_ballot : enable
#extension GL_KHR_shader_subgroup_quad : enable
layout(local_size_x = 4) in;
layout(binding = 0) buffer Output { uint o[]; };
void main() {
    uint id = gl_SubgroupInvocationID;
    o[id] = subgroupExclusiveAdd(id + 1);          // output: 0 1 3 6
    o[4 + id] = subgroupInclusiveMax(id ^ 1);      // output: 1 1 3 3
    o[8 + id] = subgroupQuadSwapVertical(id);      // output: 2 3 0 1
    o[12] = subgroupBallot(id != 1).x;             // output: 13
}
