Texture2D maps[8];
cbuffer Settings { uint mode; };
float4 main() : SV_Target {
    Texture2D map = mode == 1 ? maps[2] : maps[5];
    return map.Load(0);  // optimized-not: NonUniform
}
