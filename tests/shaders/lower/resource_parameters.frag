#version 460
layout(binding = 0) uniform sampler2D maps[2];
layout(location = 0) out vec4 colour;
vec4 one(sampler2D map) { return texture(map, gl_FragCoord.xy); }
vec4 both(sampler2D pair[2]) { return one(pair[0]) + one(pair[1]); }
void main() { colour = both(maps); }
// spirv: OpFunctionParameter %_ptr_UniformConstant
// spirv: OpFunctionCall
