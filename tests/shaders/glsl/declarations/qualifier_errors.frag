#version 450
layout(location = 0) flat smooth in float a;      // error: one interpolation qualifier
layout(location = 1) in uniform float b;          // error: one storage qualifier
lowp highp float c;                               // error: 'highp' cannot be combined with 'lowp'
flat float d;                                     // error: 'flat' cannot be used on a variable that is not an input
inout float e;                                    // error: only on parameters
const float f;                                    // error: constant 'f' requires an initializer
const float g = a;                                // error: must be a constant expression
layout(location = 2) in float h = 1.0;            // error: cannot have an initializer
shared float i;                                   // error: 'shared' is not available in a fragment shader
highp bool j;                                     // error: cannot have a precision qualifier
readonly float k;                                 // error: 'readonly' cannot be used on a variable that is not an image
invariant a;                                      // error: only an output can be 'invariant'
struct S { flat int x; };                         // error: 'flat' cannot be used on a struct member
struct T { int x, x; };                           // error: duplicate member 'x'
struct U { int x[]; };                            // error: array type 'int[]' requires a size when it is a struct member
void main() {
    uniform float m;                              // error: 'uniform' cannot be used on a local variable
    layout(location = 0) float n;                 // error: layout qualifiers cannot be used on a local variable
    sampler2D o;                                  // error: must be a uniform or a parameter
}
