struct Empty {};
cbuffer Constants {
    Empty nothing[2];  // spirv: ArrayStride 16
    float4 colour;
};
float4 main() : SV_Target { return colour; }
