RasterizerOrderedTexture2D<float> depths;
void main(float4 position : SV_Position) { depths[position.xy] += position.z; }
// spirv: PixelInterlockOrderedEXT
// spirv: OpBeginInvocationInterlockEXT
// spirv: OpEndInvocationInterlockEXT
// optimized: OpDecorate %depths Coherent
