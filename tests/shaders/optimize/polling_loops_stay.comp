#version 450
layout(local_size_x = 64) in;
layout(binding = 0, r32ui) coherent uniform uimage2D image;
layout(binding = 1) coherent buffer Flags { uint bufferFlag; };
shared uint sharedFlags[2];
void main() {
    if (gl_LocalInvocationIndex == 0u) sharedFlags[1] = 1u;
    while (imageLoad(image, ivec2(0)).x == 0u) {}  // optimized-ir: Loop
                                                   // optimized-ir: ImageRead
    while (bufferFlag == 0u) {}                    // optimized-ir: Loop
    while (sharedFlags[1] == 0u) {}                // optimized-ir: Loop
}
