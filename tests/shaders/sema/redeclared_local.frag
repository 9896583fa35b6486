#version 450
void main() {
    float depth = 0.5;  // note@11: the first declaration is here
    int depth = 1;      // error@9: 'depth' is already declared in this scope
}
