#version 450
layout(constant_id = 0) const int a = 1;
layout(constant_id = 0) const int b = 2;          // error: constant_id 0 is already in use
layout(constant_id = 1) const vec2 c = vec2(1);   // error: must be a scalar
layout(constant_id = 2) const int d = a;          // error: depends on no other specialization constant
layout(constant_id = 3) int e = 1;                // error: without a storage qualifier
uint early = gl_WorkGroupSize.x;                  // error: is used before
layout(local_size_x = 8) in;
layout(local_size_x = 4) in;                      // error: conflicting declarations of the stage's workgroup size: 4 here, but previously 8
int f[a] = int[a](1);                             // error: sized by a specialization constant
void main() {}
