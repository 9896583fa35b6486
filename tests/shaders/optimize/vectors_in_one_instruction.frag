#version 460
layout(location = 0) in vec4 a;
layout(location = 1) in vec3 b;
layout(location = 0) out vec4 same;
layout(location = 1) out vec4 point;
layout(location = 2) out vec4 mixed;
layout(location = 3) out vec3 scaled;
void main() {
    same = vec4(a.wz.yx.yx.yx, a.xy).zwxy;
    point = vec4(a.x, a.y, a.z, 1.0);
    vec4 v = vec4(0);
    v.xyz = b;
    v.w = a.x * a.y;
    mixed = v;
    scaled = b * vec3(a.w + a.z);
}
// optimized-ir: %0: vec4 = Load @a Store @same %0
// optimized-ir: VectorShuffle %0 (0, 0, 0, 1) #0 #1 #2 #7
// optimized-ir: FMul
// optimized-ir: CompositeConstruct
// optimized-ir: VectorTimesScalar
// optimized-not: OpCompositeInsert
