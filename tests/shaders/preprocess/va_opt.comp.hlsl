#define CALL(f, ...) f(0 __VA_OPT__(,) __VA_ARGS__)
#define PLAIN(a, ...) a##__VA_OPT__(_more)##_end
#define NOTHING
CALL(one)           // preprocessed: one ( 0 )
CALL(two, a, (b))   // preprocessed: two ( 0 , a , ( b ) )
CALL(three, NOTHING)  // preprocessed: three ( 0 )
PLAIN(short)        // preprocessed: short_end
PLAIN(long, 1)      // preprocessed: long_more_end
