#version 450
void main() {}  // error+1@1: unterminated comment: expected '*/'
/* never closed
