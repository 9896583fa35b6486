// options: link=explicit_binding_in_later_unit.frag.unit
// spirv: OpDecorate %fixed Binding 0
// spirv: OpDecorate %automatic Binding 1
Texture2D automatic;
float4 loadFixed();
float4 main() : SV_Target { return automatic.Load(0) + loadFixed(); }
