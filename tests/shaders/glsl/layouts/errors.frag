#version 450
layout(locaton = 0) in float a;                        // error: did you mean 'location'?
layout(location) in float b;                           // error: 'location' requires a value, as in 'location = 1'
layout(location = -1) in float c;                      // error: must be from 0 to
layout(early_fragment_tests = 1) in;                   // error: 'early_fragment_tests' does not take a value
layout(early_fragment_tests, location = 1) in float d; // error: 'early_fragment_tests' applies to the whole stage and cannot qualify a variable
layout(triangles) in;                                  // error: 'triangles' is not available in a fragment shader
layout(binding = 0, location = 2) in float e;          // error: 'binding' cannot be used with 'in'
layout(location = 3) float f;                          // error: without a storage qualifier
layout(location = 4, component = 2) in vec3 g;         // error: 'vec3' starting at component 2 exceeds the 4 components of a location
layout(location = 5, component = 1) flat in double h;  // error: must start at component 0 or 2
layout(location = 6, component = 1) in mat2 i;         // error: 'component' requires a scalar, a vector or an array of them, not 'mat2'
layout(component = 1) in float j;                      // error: 'component' requires 'location'
layout(binding = 1, rgba8i) uniform image2D k;         // error: image format 'rgba8i' does not match the sampled type of 'image2D'
layout(binding = 2) uniform image2D l;                 // error: GL_EXT_shader_image_load_formatted
layout(binding = 3, rgba8) uniform sampler2D m;        // error: only an image can have a format
layout(binding = 4) uniform subpassInput n;            // error: a subpass input requires an 'input_attachment_index'
layout(binding = 5) uniform sampler2DRect o;           // error: rectangle textures are not supported in Vulkan
layout(binding = 6) uniform atomic_uint p;             // error: atomic counters are not supported in Vulkan
layout(binding = 7) uniform;                           // error: 'binding' cannot be used on a default layout declaration
layout(location = 8) in int q;                         // error: must be 'flat'
layout(location = 9) in bool r;                        // error: an input or output cannot be or contain a bool
layout(location = 0) out mat2 s;                       // error: must be a scalar, a vector
layout(location = 2) flat out int t;                   // error: 'flat' cannot be used on a fragment output
void main() {}
