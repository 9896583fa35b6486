#version 450
layout(location = 0) out float colour;
void main() { colour = gl_FragDepth; }  // error@*: 'gl_FragDepth' is read but never written
