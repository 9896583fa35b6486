#version 450
struct Light { float radius; };
void main() {
    Light light;
    float a = ligth.radius;  // error@15: did you mean 'light'?
    float b = light.raduis;  // error@21: did you mean 'radius'?
    float c = ligth.radius + a + b;
}
