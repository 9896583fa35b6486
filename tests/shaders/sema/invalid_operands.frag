#version 450
void main() {
    vec2 a; vec3 b; mat2 m; int n; float f[2];
    a + b;        // error@5: '+' cannot be applied to 'vec2' and 'vec3': the operand shapes differ
    m * b;        // error@5: the left operand has 2 columns, but the right operand has 3 rows
    a < a;        // error@5: expected scalar operands; use a function such as lessThan() for vectors
    a % a;        // error@5: '%' cannot be applied to 'vec2' and 'vec2': expected integer operands
    n << a;       // error@5: '<<' cannot be applied to 'int' and 'vec2': expected integer operands
    true + true;  // error@5: expected integer or floating-point operands
    f + f;        // error@5: expected scalar, vector or matrix operands
    a == b;       // error@5: no implicit conversion exists between the operand types
    ~a;           // error@5: cannot be applied to 'vec2'
    n ? 1 : 2;    // error@5: cannot convert 'int' to 'bool'
    true ? a : b; // error@5: invalid operand types for '?:': 'vec2' and 'vec3'
    a[2];         // error@7: out of range
    a[1.0];       // error@7: must be an integer
    n[0];         // error@5: cannot be indexed
    a.z;          // error@7: 'vec2' has no member 'z': swizzle component is out of range
    a.xg;         // error@7: a swizzle cannot mix component sets, such as xyzw and rgba
}
