#version 460
#extension GL_EXT_shader_tile_image : require
layout(non_coherent_color_attachment_readEXT) in;
layout(location = 0) tileImageEXT attachmentEXT before;
layout(location = 0) out vec4 after;
void main() { after = colorAttachmentReadEXT(before) * depthAttachmentReadEXT(1) + stencilAttachmentReadEXT(); }
// ir: ColorAttachmentReadEXT
// ir: DepthAttachmentReadEXT
