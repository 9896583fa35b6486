cbuffer Key {
    float near;
    float near_;
    float errno;
    float min;
    float3 padding;
    float2 std;
    float4 typeid;
    float __LINE;
};

cbuffer bindings { float offsetof; };
Texture2D linux;

[numthreads(1, 1, 1)]
void main() {}
