#define A 1
#pragma push_macro("A")
#pragma push_macro("B")
#undef A
#define A 2
#define B 3
A B;  // preprocessed: 2 3;
#pragma pop_macro("A")
#pragma pop_macro("B")
#pragma pop_macro("A")
A B;  // preprocessed: 1 B;
