#version 460
#extension GL_EXT_shader_tile_image : require
layout(location = 0) tileImageEXT iattachmentEXT before;
layout(location = 0) out vec4 after;                                       // error: a tile image and an output at one location must have the same component type
layout(location = 1) tileImageEXT vec4 plain;                              // error: must be of an attachment type
layout(binding = 0, input_attachment_index = 0) uniform subpassInput old;  // error: both subpass inputs and
void main() {}
