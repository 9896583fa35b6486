#version 450
#version 450       // error: #version must be the first directive, preceded only by comments and white space
#inclde "a.h"      // error: did you mean '#include'?
#include a.h       // error: expected "file" or <file>
#error don't  go   // error: #error don't go
#warning look out  // warning: look out
#line -1           // error: out of range
#else              // error: #else without #if
#if 1
#else junk         // error: extra tokens after #else
#elif 1            // error: #elif after #else
#endif
#ifdef OPEN        // error: unterminated conditional directive: expected #endif
