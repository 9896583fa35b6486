#version 450
#extension GL_EXT_shared_memory_block : enable
#extension GL_EXT_null_initializer : enable
layout(local_size_x = 100000) in;      // error: local size 100000 exceeds the limit of 1024 in 'gl_MaxComputeWorkGroupSize'
shared float seeded = 1.0;             // error: can be initialized only with '{}'
shared Block { float member; };        // error: cannot have both 'shared' blocks and 'shared' variables
void main() {}
