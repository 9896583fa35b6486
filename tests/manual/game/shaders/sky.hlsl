float4 PSMain(float3 direction : TEXCOORD0) : SV_Target { return float4(direction, 1.0); }
