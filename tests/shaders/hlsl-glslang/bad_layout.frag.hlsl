// options: hlsl.glslang
layout(triangles) Texture2D a;  // error@8: 'triangles' is not supported in HLSL
layout(binding) Texture2D b;    // error@8: 'binding' is not supported in HLSL
void main() {}
