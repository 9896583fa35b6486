#version 460
layout(location = 0) in float depth;
layout(location = 0) out float sum;
void advance(inout float at) {
    if (at > depth) discard;
    at += 1.0;
}
void main() {
    for (float at = 0.0; at < 8.0; advance(at)) sum += at;
}
// optimized: OpFunctionCall
