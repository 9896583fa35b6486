#version 450
#extension GL_NV_shader_texture_footprint : require
layout(binding = 0) uniform sampler3D volume;
void main() {
    gl_TextureFootprint2DNV area;
    textureFootprintNV(volume, vec3(0), 1, true, area);  // error: no matching function
    textureFootprintNV(volume, vec3(0));                 // error: no matching function
    textureFootprintNV(1.0);                             // error: no matching function
}
