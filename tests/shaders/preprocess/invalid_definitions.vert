#version 450
#define                // error: expected a macro name
#define A(x, x) x      // error: duplicate parameter name in macro definition
#define B(x,) x        // error: expected a macro parameter name
#define C(x y) x       // error: expected ')' after the macro parameter list
#define D(x) #y        // error: '#' must be followed by a macro parameter
#define E ## x         // error: '##' cannot appear at either end of a macro body
#define GL_MINE 1      // error@9: reserved
#undef __LINE__        // error: cannot be defined or undefined
#define defined 1      // error: cannot be defined or undefined
#undef 3               // error: expected a macro name
#define F(x) x + 1
#define F(x)   x  +  1 // note: the previous definition is here
#define F(x) x+1       // error: macro 'F' redefined with a different definition
