#version 450
#extension GL_EXT_shared_memory_block : require
shared Words { uint words[4]; };
shared Floats { vec4 floats; };
void main() { words[0] = uint(floats.y); }
// spirv: OpCapability WorkgroupMemoryExplicitLayoutKHR
