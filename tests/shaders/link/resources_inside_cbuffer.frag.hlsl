// A resource declared inside a block is bound before the block, and a block without data is bound last.
cbuffer Material { float4 tint; Texture2D albedo; SamplerState filter; };
cbuffer OnlyResources { Texture2D normals; };
tbuffer Table { Texture2D mask; float4 bias; };
Texture2D last;
Texture2D highest : register(t4294967294);

// spirv: OpDecorate %albedo Binding 0
// spirv: OpDecorate %filter Binding 1
// spirv: OpDecorate %normals Binding 3
// spirv: OpDecorate %mask Binding 4
// spirv: OpDecorate %last Binding 6
// spirv: OpDecorate %highest Binding 4294967294
float4 main() : SV_Target {
    return albedo.Sample(filter, 0) + normals.Load(0) + mask.Load(0) + last.Load(0) + highest.Load(0) + tint + bias;
}
