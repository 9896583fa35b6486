#version 450
void main() {
    1f;            // error: a floating-point literal requires a decimal point or an exponent
    5000000000;    // error: does not fit in 32 bits
    1ul;           // error: this literal suffix requires
    1.0u;          // error: suffix
}
