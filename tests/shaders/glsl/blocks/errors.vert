#version 450
layout(binding = 0) uniform A { sampler2D s; };                     // error: block member 's' cannot have type 'sampler2D', which is or contains an opaque type
layout(binding = 1) uniform B { const int b; };                     // error: cannot be 'const'
layout(binding = 2) uniform C { layout(offset = 2) float c; };      // error: must be a multiple of 4
layout(binding = 3) uniform D { vec4 d; layout(offset = 8) int e; };  // error: member 'e' at offset 8 overlaps member 'd', which ends at offset 16
layout(binding = 4, std430) uniform E { int f; };                   // error: GL_EXT_scalar_block_layout
layout(binding = 5, packed) uniform F { int g; };                   // error: the 'packed' layout is not supported in SPIR-V
layout(push_constant, binding = 6) uniform G { int h; };            // error: cannot have a 'binding'
layout(binding = 7) uniform H { int h; };                           // error: block 'H' declares member 'h', which is already declared at global scope
layout(binding = 8) uniform H { int i; } again;                     // error: 'H' is already declared
layout(location = 0) in I { int j; };                               // error: cannot have an 'in' block
out J { layout(location = 1) float k; float l; };                   // error: member 'l' requires a location, because its block has none and another member has one
layout(binding = 9) buffer K;                                       // error: only a 'buffer_reference' block
layout(binding = 10) buffer int m;                                  // error: must be in a block
uniform float loose;                                                // error: must be in a block
layout(binding = 11) writeonly buffer L { float written; };
layout(binding = 12) readonly buffer M { float read; };
void main() {
    written = read;
    read = 1.0;                                                     // error: read-only
    written += 1.0;                                                 // warning: reading from a 'writeonly' buffer
    gl_PointSize = written;                                         // error: cannot read from a 'writeonly' buffer
}
