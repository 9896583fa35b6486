#version 450
void main() {
    float a = (1.0 + ;               // error: expected an expression, found ';'
    for (int k = 0; k < ; ++k) {}    // error: expected an expression
    if (+) { a = 1.0; } else { }     // error: expected an expression
    int b = true;                    // error: cannot convert 'bool' to 'int'
}
