#version 450
float silent() {}  // error: must return a value
void main() {
    break;     // error@5: inside a loop or a switch
    continue;  // error@5: inside a loop
    discard;   // error@5: not available in a vertex shader
    case 1:;   // error@5: directly inside a switch
    switch (1) {
    case 1:    // note: the previous case is here
    case 1:    // error: duplicate case value 1
        break;
    }
    return 1;  // error: cannot return a value
}
