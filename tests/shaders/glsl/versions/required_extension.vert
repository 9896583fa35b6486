#version 450
#extension GL_VENDOR_unheard_of : require  // error: extension not supported: GL_VENDOR_unheard_of
void main() { unheardOf(); }
