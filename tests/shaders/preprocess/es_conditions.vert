#version 310 es
#define IS_SET defined(X)
#if defined(X) && X  // It is not evaluated.
#elif X              // error: undefined macro 'X' in a preprocessor expression is not allowed in GLSL ES
#elif IS_SET         // error: macro expansion produces 'defined', which is not allowed in GLSL ES
#endif
