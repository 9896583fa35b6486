#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadEXT vec4 a;
layout(location = 0) rayPayloadInEXT vec4 b;  // error: location 0 is already in use
layout(location = 0) callableDataEXT vec4 c;
layout(location = 1) callableDataInEXT vec4 d;  // error: is not available in a
layout(location = 0) in vec4 e;               // error: cannot declare inputs
hitAttributeEXT vec2 hit;
void main() {
    hit.x = 1.0;                              // error: only an intersection shader
    terminateRayEXT;                          // error: is not available in a
}
