sampler2D colors;
samplerCUBE sky;
float4 main(float4 p : TEXCOORD) : SV_Target {
    float4 sum = tex2D(colors, p.xy);       // spirv: OpImageSampleImplicitLod
    sum += tex2D(colors, p.xy, p.zw, p.wz);  // spirv: Grad
    sum += tex2Dlod(colors, p);             // spirv: Lod %
    sum += tex2Dbias(colors, p);            // spirv: Bias %
    sum += tex2Dproj(colors, p);            // spirv: OpImageSampleProjImplicitLod
    return sum + texCUBEproj(sky, p);        // spirv: OpFDiv
}
