#version 460 core
a __VERSION__ VULKAN GL_core_profile GL_FRAGMENT_SHADER;  // preprocessed: a 460 100 1 1;
b __LINE__ __FILE__;                                      // preprocessed: b 3 0;
c GL_EXT_nonuniform_qualifier GL_EXT_made_up GL_ES;       // preprocessed: c 1 GL_EXT_made_up GL_ES;
#line 40 7
d __LINE__ __FILE__;                                      // preprocessed: d 40 7;
#extension GL_GOOGLE_cpp_style_line_directive : enable
#line 2 * 30 "other.glsl"
e __LINE__ __FILE__;                                      // preprocessed: e 60 "other.glsl";
