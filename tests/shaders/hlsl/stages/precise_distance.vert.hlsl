void main(float3 plane : PLANE, out precise float distance : SV_ClipDistance) { distance = plane.x * plane.y + plane.z; }
// optimized: NoContraction
