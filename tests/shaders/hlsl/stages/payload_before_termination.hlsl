// Neither callee returns, so nothing could be copied out of it.
struct Shadow { float transmittance; uint hitCount; };
void stop(inout float transmittance, inout uint hitCount) {
    transmittance = 0.25;
    hitCount = 7;
    IgnoreHit();
}
void attenuate(inout Shadow shadow) { stop(shadow.transmittance, shadow.hitCount); }
[shader("anyhit")] void main(inout Shadow shadow, BuiltInTriangleIntersectionAttributes attributes) { attenuate(shadow); }
// optimized: OpConstantComposite %Shadow %float_0_25 %uint_7
// optimized: OpStore %shadow
// optimized: OpIgnoreIntersectionKHR
