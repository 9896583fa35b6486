// options: hlsl.register_shifts.t=10
Texture2D image : register(t4294967290);  // error: register t4294967290 is shifted to binding 4294967300
float4 main() : SV_Target { return image.Load(0); }
