#version core  // error: expected a number and an optional profile
void main() {}
