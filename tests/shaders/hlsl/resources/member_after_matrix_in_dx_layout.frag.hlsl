// options: hlsl.layout=dx
cbuffer Constants {
    row_major float3x3 rotation;
    float scale;  // spirv: OpMemberDecorate %Constants 1 Offset 44
};
float main() : SV_Target { return scale * rotation[1][1]; }
