#version 450
layout(binding = 0) buffer Output { int result; };  // tree: member result: int

void step(inout int value) {  // tree: inout
    if (value < 0) {          // tree: if
        value = 0;
    } else if (value > 9) {   // tree: else if
        value = 9;
    }
}

void main() {
    int value = 12;
    switch (value) {          // tree: switch
    case 12: step(value);     // tree: case 12
    }
    result = value;           // output: 9
}
