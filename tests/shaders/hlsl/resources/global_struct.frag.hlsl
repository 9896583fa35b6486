struct Material { Texture2D layers[2]; SamplerState filter; };
Material materials[2];
float4 shade(Material material) { return material.layers[0].Sample(material.filter, 0); }
float4 main(uint layer : LAYER) : SV_Target {
    return shade(materials[0]) + materials[1].layers[layer].Sample(materials[1].filter, 0);
}
// spirv: OpDecorate %materials_0__filter Binding 2
// spirv: OpDecorate %materials_1__layers Binding 3
