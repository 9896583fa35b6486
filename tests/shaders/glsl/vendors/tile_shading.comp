#version 460
#extension GL_QCOM_tile_shading : require
layout(shading_rate_xQCOM = 2, shading_rate_yQCOM = 2) in;
layout(binding = 0, tile_attachmentQCOM, r32f) uniform image2D tile;
void main() { imageStore(tile, ivec2(gl_TileOffsetQCOM), vec4(1)); }
// ir: ImageWrite
