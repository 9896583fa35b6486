#version 460
// options: target=vulkan1.0
layout(constant_id = 0) const int COUNT = 2;
struct Curve { int knots[COUNT]; };
layout(binding = 0) buffer Output { Curve first; };
layout(binding = 2) uniform Input { Curve second; };
void main() { first = second; }  // error: cannot convert the layout
