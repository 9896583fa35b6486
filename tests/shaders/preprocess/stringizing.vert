#version 450
#define TEXT(x) #x
#define VALUE(x) TEXT(x)
#define SUM(a, b) a+b
#define ONE 1
TEXT(  a   +b );     // preprocessed: "a +b"
TEXT();              // preprocessed: ""
TEXT("q\n");         // preprocessed: "\"q\\n\""
TEXT(ONE);           // preprocessed: "ONE"
VALUE(SUM( x , y )); // preprocessed: "x+y"
VALUE([ONE]);        // preprocessed: "[1]"
