#version 450
#define CALL(f, ...) f(__VA_ARGS__)
#define LOG(text, ...) log(text, ##__VA_ARGS__)
#define NAMED(items...) {items}
#define THIRD(a, b, c, ...) c
#define COUNT(...) THIRD(__VA_ARGS__, 2, 1)
CALL(f, 1, (2, 3), 4); // preprocessed: f(1, (2, 3), 4);
CALL(g);               // preprocessed: g();
LOG(a);                // preprocessed: log(a);
LOG(a, b, c);          // preprocessed: log(a, b, c);
NAMED(1, 2);           // preprocessed: {1, 2};
COUNT(a) COUNT(a, b);  // preprocessed: 1 2;
