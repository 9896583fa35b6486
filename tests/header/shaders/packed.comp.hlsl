struct Cone {
    float3 axis;
};

cbuffer Packed : register(b2) {
    float weights[2];
    float afterArray;
    float3x3 basis;
    float afterMatrix;
    Cone cones[2];
    float afterStruct;
    row_major float2x3 rows;
};

cbuffer Shuffled : register(b3) {
    float last : packoffset(c1.y);
    float2 first : packoffset(c0);
};

struct Particle {
    double age;
    float size;
};

StructuredBuffer<Particle> particles : register(t1);
RWStructuredBuffer<float> results : register(u0);
float4 tint;

[numthreads(1, 1, 1)]
void main() {
    results[0] = weights[1];
    results[1] = afterArray;
    results[2] = mul(basis, float3(0, 0, 1)).y;
    results[3] = afterMatrix;
    results[4] = cones[1].axis.z;
    results[5] = afterStruct;
    results[6] = rows[1][2];
}
