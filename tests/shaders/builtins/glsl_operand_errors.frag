#version 450
// options: target=vulkan1.1
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_KHR_shader_subgroup_ballot : enable
layout(binding = 0) uniform sampler2D image;
layout(binding = 1, r32f) writeonly uniform image2D target;
layout(binding = 2) buffer Counters { uint counter; };
void main() {
    textureGather(image, vec2(0), 4);  // error: requires a component index from 0 to 3, got 4
    imageLoad(target, ivec2(0));       // error: cannot read a 'writeonly' image
    float local;
    interpolateAtCentroid(local);      // error: requires a shader input, or a member, element or component of one
    subgroupBroadcast(local, counter);  // error: requires a constant invocation index before SPIR-V 1.5
#define ADD(semantics) atomicAdd(counter, 1, gl_ScopeDevice, gl_StorageSemanticsBuffer, semantics)
    ADD(1);                                                // error@*: requires memory semantics made of gl_Semantics constants
    ADD(gl_SemanticsAcquire | gl_SemanticsRelease);        // error@*: allows only one of acquire, release and acquire-release semantics
    ADD(gl_SemanticsAcquire | gl_SemanticsMakeAvailable);  // error@*: requires release semantics with gl_SemanticsMakeAvailable
    ADD(gl_SemanticsRelease | gl_SemanticsMakeVisible);    // error@*: requires acquire semantics with gl_SemanticsMakeVisible
}
