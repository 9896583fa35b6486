#version 450
layout(constant_id = 0) const int kCount = 2;
shared int plain[kCount], derived[kCount * 2];
void main() {
    derived[5] = 1;
    plain[2] = 1;  // error: index 2 is out of range
}
