#version 450
void blend(vec2 a) {}           // note: argument 1 has type 'vec3', expected 'vec2'
void blend(vec3 a, float b) {}  // note: expected 2 arguments, got 1
void tie(int a, float b) {}     // note: candidate 'void tie(int, float)'
void tie(float a, int b) {}     // note: candidate 'void tie(float, int)'
void main() {
    blend(vec3(1.0));  // error@5: no matching function for 'blend(vec3)'
    tie(1, 1);         // error@5: ambiguous call to 'tie(int, int)'
}
