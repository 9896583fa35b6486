#version 450
void declaredOnly();
void shade();             // note: the function is declared here
void main() { shade(); }  // error@15: not defined in any unit
