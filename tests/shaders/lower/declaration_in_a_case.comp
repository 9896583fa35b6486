#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void main() {  // input: 0 1
    for (int i = 0; i < 2; ++i) {
        switch (n[i]) {
        case 0:
            int x = 10;
            o[i] = x;  // output: 10
            break;
        case 1:
            x = 20;
            o[i] = x;  // output: 20
        }
    }
}
