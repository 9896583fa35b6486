[numthreads(1, 1, 1)] float size;                        // error: 'numthreads' applies only to functions
[[vk::location(1)]] float located;                       // error: 'location' applies only to functions, parameters and fields
[[vk::counter_binding(1)]] Texture2D counted;            // error: 'counter_binding' applies only to read-write
[[vk::input_attachment_index(1)]] Texture2D attachment;  // error: applies only to subpass inputs
[[vk::combinedImageSampler]] ByteAddressBuffer bytes;    // error: applies only to textures and samplers
[[vk::constant_id(1)]] cbuffer Constants { float a; }    // error: 'constant_id' applies only to global variables
[unroll] void unrolled() {}                              // warning: applies only to loops

[numthreads(1, 1, 1)] void main() {
    [[vk::binding(1)]] float local;             // error: 'binding' applies only to global variables
    [branch] for (int i = 0; i < 2; ++i) {}     // warning: applies only to 'if' and 'switch' statements
    [unroll(-1)] for (int i = 0; i < 2; ++i) {}  // warning: the 'unroll' count -1 is ignored
    [unroll] [loop] while (a) {}                // error: 'unroll' and 'loop' cannot be combined
    [earlydepthstencil] if (a) {}               // error: applies only to functions
}
