#version 450
#if             // error: expected an integer expression, found the end of the line
#elif 1.5       // error: expected an integer, found '1.5'
#elif (0        // error: expected ')'
#elif 0 0       // error: expected a binary operator, found '0'
#elif 1 % 0     // error: division by zero
#elif defined 3 // error: expected an identifier, found '3'
#endif
