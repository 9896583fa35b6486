#define OPEN(...) __VA_OPT__((a)  // error: '__VA_OPT__' must be followed by a parenthesized operand, and cannot be nested
#define NESTED(...) __VA_OPT__(__VA_OPT__(a))  // error: '__VA_OPT__' must be followed by a parenthesized operand, and cannot be nested
