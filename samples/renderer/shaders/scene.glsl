// landscape.hlsl declares the same block, so the two are one C++ type.
uniform Scene {
    mat4 worldToClip;
    mat4 clipToWorld;
    vec3 eye;
    vec3 toSun;
    vec4 balls[4];  // Centre and radius
};

layout(push_constant) uniform Draw {
    vec3 albedo;
    uint ball;
} draw;
