#version 450
int before = 1.0;  // error: cannot convert
#error stop        // error: #error stop
void main() {}
