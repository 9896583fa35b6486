#version 450
volatile shared uint flag;  // error: 'volatile' cannot be used on a variable that is not an image or a buffer
void main() {}
