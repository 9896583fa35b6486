#version 450
layout(binding = 0) buffer Output { mat2 m; vec2 v; int calls; };
int count = 0;
float next() { return float(++count); }
void main() {
    m = mat2(next());         // output: 1.0 0.0 0.0 1.0
    v = vec2(next());         // output: 2.0 2.0
    calls = count;            // output: 2
}
