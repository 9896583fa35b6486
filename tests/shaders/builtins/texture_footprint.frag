#version 450
#extension GL_NV_shader_texture_footprint : require
layout(binding = 0) uniform sampler2D flat_image;
layout(binding = 1) uniform sampler3D volume;
layout(location = 0) in vec3 at;
layout(location = 0) out uvec2 result;
// spirv: OpCapability ImageFootprintNV
void main() {
    gl_TextureFootprint2DNV area;
    gl_TextureFootprint3DNV space;
    bool isSingle = textureFootprintNV(flat_image, at.xy, 1, true, area, 0.5);   // spirv: Bias
    textureFootprintLodNV(volume, at, 2, 1, false, space);                       // spirv: Lod
    textureFootprintGradNV(flat_image, at.xy, at.xy, at.yz, 1, isSingle, area);  // spirv: Grad
    result = area.mask + space.anchor.xy;
}
