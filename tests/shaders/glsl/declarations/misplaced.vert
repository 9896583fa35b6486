#version 450
#extension GL_EXT_control_flow_attributes : enable
#extension GL_EXT_nonuniform_qualifier : enable
#extension GL_EXT_ray_query : enable
#extension GL_EXT_null_initializer : enable
struct Pair { float a, b; };
const Block { float member; } constants;                        // error: a block must be declared 'uniform', 'buffer'
layout(push_constant) uniform Pushed { float value; } two[2];   // error: a push constant or shader record block cannot be an array
out Placed { layout(location = 3) float placed; } blocks[2];    // error: the members of an array of blocks cannot have
layout(location = 0) in Pair pair;                              // error: a vertex input cannot be a struct
layout(binding = 0, offset = 4) uniform sampler2D image;        // error: only a block member or an atomic counter can have an 'offset'
layout(binding = 1) uniform texture2D plain;
layout(binding = 2) uniform sampler filtering;
layout(location) out float where;                               // error: 'location' requires a value, as in 'location = 1'
void helper() {}
invariant helper;                                               // error: 'helper' is not a variable
struct Outer { struct Inner { int i; } inner; };                // error: a struct cannot be defined inside a struct
struct Hollow { void nothing; };                                // error: a member cannot be of type 'void'
layout(location = 1) out float;                                 // error: a declaration with layout qualifiers and a type must declare a variable
layout(location = 5) out gl_PerVertex { vec4 gl_Position; };    // error: a built-in block cannot have a location
out gl_PerFragment { vec4 gl_Colour; };                         // error: has no built-in 'out' block named
vec4 look(sampler2D from) { return texture(from, vec2(0)); }
void main() {
    invariant where;                        // error: 'invariant' can be used only at global scope
    look(sampler2D(plain, filtering));      // error: a sampler constructor can be passed only to a built-in function
    float a = float;                        // error: expected
    int b = nonuniformEXT(1, 2);            // error: wrong number of arguments for 'nonuniformEXT': expected 1, got 2
    [[dependency_length(-1)]] for (;;) {}   // error: cannot be negative
    // warning-1: the loop hint 'dependency_length'
    [[unroll(1, 2)]] for (;;) {}            // warning: attribute 'unroll' is ignored: expected 0 argument(s), got 2
    uniform Inside { float inside; };       // error: a block can be declared only at global scope
}
