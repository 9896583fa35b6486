#version 450
layout(binding = 0) buffer Output { int values[3]; };
int global[];
int resized[];
int resized[6];
void main() {
    int local[];
    local[2] = 4;
    global[3] = 5;
    values[0] = local[2];          // output: 4
    values[1] = global[3];         // output: 5
    values[2] = resized.length();  // output: 6
}
