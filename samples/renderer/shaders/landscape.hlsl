// The sky, and a tiled floor with the balls' shadows on it.
cbuffer Scene {
    float4x4 worldToClip;
    float4x4 clipToWorld;
    float3 eye;
    float3 toSun;
    float4 balls[4];
};

static const float3 kHorizon = float3(1.1, 0.9, 0.75);
static const float3 kZenith = float3(0.1, 0.3, 0.8);

float3 floorColor(float3 at) {
    float sun = 1;
    float sky = 1;
    for (uint i = 0; i < 4; ++i) {
        const float3 toBall = balls[i].xyz - at;
        const float along = max(dot(toBall, toSun), 0.001);
        sun *= smoothstep(-0.08, 0.08, (length(toBall - along * toSun) - balls[i].w) / along);
        sky *= 1 - pow(balls[i].w / length(toBall), 3);
    }
    const int2 tile = int2(floor(at.xz * 0.75));
    const float albedo = ((tile.x ^ tile.y) & 1) == 0 ? 0.42 : 0.26;
    return albedo * (sun * toSun.y * float3(1.5, 1.3, 1.1) + sky * float3(0.25, 0.32, 0.45));
}

float4 PSMain(float2 clipPosition : TEXCOORD0) : SV_Target {
    const float4 target = mul(clipToWorld, float4(clipPosition, 1, 1));
    const float3 ray = normalize(target.xyz / target.w - eye);
    if (ray.y >= 0) return float4(lerp(kHorizon, kZenith, saturate(sqrt(ray.y) * 2.2)), 1);

    const float range = eye.y / -ray.y;
    return float4(lerp(kHorizon, floorColor(eye + range * ray), exp(-0.0004 * range * range)), 1);
}
