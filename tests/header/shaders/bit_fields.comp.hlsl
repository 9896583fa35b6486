struct Material {
    uint kind : 4;
    uint : 3;
    uint textureIndex : 20;
    uint overflows : 10;  // Does not fit in the first word
    int bias : 5;         // Has another type, so it starts a word
    float gain;
    uint : 7;
    uint near : 1;
};

cbuffer Scene : register(b2) { Material material; };

RWStructuredBuffer<float> results : register(u0);

[numthreads(1, 1, 1)]
void main() {
    results[0] = material.kind;
    results[1] = material.textureIndex;
    results[2] = material.overflows;
    results[3] = material.bias;
    results[4] = material.gain;
    results[5] = material.near;
}
