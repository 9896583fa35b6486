#version 460
#extension GL_EXT_ray_tracing : enable
#extension GL_EXT_shader_invocation_reorder : enable
void main() {
    hitObjectEXT hit;
    hitObjectGetAttributesEXT(hit, 2);  // error: requires a hitObjectAttributeEXT variable declared with location 2
    reorderThreadEXT(hit);              // error: is not available in a closest
}
