#version 450
layout(binding = 0) buffer Output { double plain, negated, suffixed; dvec2 built; };
void main() {
    plain = 0.1;            // output: 0x9999999a 0x3fb99999
    negated = -0.1;         // output: 0x9999999a 0xbfb99999
    suffixed = 0.1f;        // output: 0xa0000000 0x3fb99999 0 0
    built = dvec2(0.1, 1);  // output: 0x9999999a 0x3fb99999 0 0x3ff00000
}
