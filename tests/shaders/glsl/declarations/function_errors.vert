#version 450
void a(void x) {}                    // error: a parameter cannot be of type 'void'
void b(float x[]) {}                 // error: array type 'float[]' requires a size when it is a parameter
void c(const out float x) {}         // error: a parameter cannot be 'const out'
void d(out sampler2D s) {}           // error: opaque type cannot be 'out'
void e(int x = 1) {}                 // error: default arguments are not allowed in GLSL
sampler2D f();                       // error: cannot return the opaque type
uniform float g();                   // error: 'uniform' cannot be used on a function result
layout(binding = 0, r32f) readonly uniform image2D heights;
void store(image2D target) {}
int main() {                         // error: must be declared 'void main()'
    void nested() {}                 // error: cannot be defined inside another
    store(heights);                  // error: passing this image discards its 'readonly' qualifier
    return 0;
}
