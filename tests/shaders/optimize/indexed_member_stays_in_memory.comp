#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
struct Stack { int items[4]; int size; };
void push(inout Stack stack, int item) { stack.items[stack.size++] = item; }
void main() {  // input: 3
    Stack stack;
    stack.size = 0;
    for (int i = 0; i < n[0]; ++i) push(stack, i * i);
    o[0] = stack.items[stack.size - 1];  // output: 4
}
// optimized: OpVariable %_ptr_Function__arr_int_uint_4 Function
// optimized-not: OpTypeStruct %_arr_int_uint_4 %int
