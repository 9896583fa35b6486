#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_null_initializer : require
layout(buffer_reference) buffer Node { int value; };
shared Node node = {};  // error: a 'shared' variable that contains a buffer reference cannot be initialized
void main() {}
