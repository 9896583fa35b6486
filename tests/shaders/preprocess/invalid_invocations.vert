#version 450
#define TWO(a, b) a b
#define NONE() 1
#define MANY(a, b, ...) a
#define JOIN(a, b) a ## b  // note: expanded from macro 'JOIN'
TWO(1)         // error@1: too few arguments for macro 'TWO': expected 2, got 1
NONE(1)        // error: too many arguments for macro 'NONE': expected 0, got 1
MANY(1)        // error: too few arguments for macro 'MANY': expected at least 2, got 1
JOIN(x, +)     // error@1: pasting 'x' and '+' does not form a valid preprocessing token
a # b          // error@3: stray '#' outside a preprocessor directive
TWO(1, 2       // error: unterminated invocation of macro 'TWO': expected ')'
