#version 450
#define TWICE(f, x) f(f(x))
#define NEXT(x) (x + 1)
#define SELF SELF.next
#define PING PONG a
#define PONG PING b
#define OPEN NEXT(
#define ALIAS NEXT
#define SAME(x) x
#define EMPTY
TWICE(NEXT, 2);       // preprocessed: ((2 + 1) + 1);
SAME(SAME(SELF));     // preprocessed: SELF.next;
PING;                 // preprocessed: PING b a;
OPEN 3);              // preprocessed: (3 + 1);
ALIAS
    (4);              // preprocessed: (4 + 1);
NEXT + ALIAS;         // preprocessed: NEXT + NEXT;
SAME(SAME)(5);        // preprocessed: SAME(5);
NEXT EMPTY (6);       // preprocessed: NEXT (6);
SAME(NEXT EMPTY (7)); // preprocessed: (7 + 1);
-SAME(-)x;            // preprocessed: - - x;
