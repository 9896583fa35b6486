#version 450
layout(binding = 0) uniform Camera {
    vec4 at                          // error: expected ';'
    vec4 towards;
    float 4;                         // error: expected a member name, found '4'
    flaot zoom;                      // error: did you mean 'float'?
} camera;
struct Light { vec3 at; float power };  // error: expected ';'
layout(location = 0) out vec4 first  // error: expected ';'
layout(location = 1) out vec4 second;
flot scale;                          // error: did you mean 'float'?
subroutine void Shade();             // error: 'subroutine' is a reserved word
void main() {
    Light light;
    first = camera.at + camera.towards + light.power + camera.zoom;
    second = vec4(scale);
    int whole = (int)first.x;        // error: expected an expression, got type 'int'
    second.x = whole;
}
