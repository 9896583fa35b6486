#version 450
#extension GL_EXT_control_flow_attributes : require
// Copies of a body that branches would be several times the loop, so it is left to the driver.
layout(local_size_x = 512) in;
layout(binding = 0) buffer Output { uint total; };
shared uint sums[512];

void main() {
    const uint lane = gl_LocalInvocationIndex;
    sums[lane] = lane;
    [[unroll]] for (uint step = 256; step > 0; step >>= 1) {  // optimized: OpLoopMerge % % Unroll
        barrier();
        if (lane < step) sums[lane] += sums[lane + step];
    }
    if (lane == 0) total = sums[0];  // output: 130816u
}
