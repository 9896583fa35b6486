Texture2D image <string name = "bricks.png";>;
SamplerState clamped { Filter = MIN_MAG_MIP_LINEAR; };  // warning: state block is ignored
float gain = 2;                                          // warning: initializer of uniform 'gain' is ignored
float4 main(float2 uv : TEXCOORD) : SV_Target { return gain * image.Sample(clamped, uv); }
technique11 Draw { pass P0 { SetPixelShader(CompileShader(ps_5_0, main())); } }  // warning: technique is ignored
// spirv: OpName % "$Globals"
BlendState opaque { BlendEnable[0] = FALSE; };  // warning: is ignored
