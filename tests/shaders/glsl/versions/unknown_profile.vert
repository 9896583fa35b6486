#version 450 modern  // error: invalid profile 'modern': expected 'core', 'compatibility' or 'es'
void main() {}
