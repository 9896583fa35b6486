#version 450
#define LIST(a, b) {a, b}
LIST(1,
#if defined(MISSING) || 0
     2
#else
     3
#endif
);  // preprocessed: {1, 3};
