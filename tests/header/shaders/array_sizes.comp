#version 450
#extension GL_EXT_nonuniform_qualifier : require

layout(constant_id = 3) const int COUNT = 2;
layout(constant_id = 4) const uint OTHER = 1;
const int DERIVED = 2 * COUNT + 1;

#if FORM == 0
layout(binding = 0) buffer Direct { float value; } buffers[COUNT];
layout(binding = 1) uniform sampler2D derived[DERIVED - 2][2];
#elif FORM == 1
layout(binding = 0) buffer Direct { float value; } buffers[COUNT * OTHER];
#elif FORM == 2
layout(binding = 0) buffer Direct { float value; } buffers[2000];
#else
layout(binding = 0) buffer Direct { float value; } buffers[];
#endif

void main() { buffers[gl_WorkGroupID.x].value = 1; }
