#version 330  // error: a compute shader requires version 430
void main() {}
