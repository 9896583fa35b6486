#version 450
#define JOIN(a, b) a##b
#define JOIN3(a, b, c) a ## b ## c
#define EXPANDED(a, b) JOIN(a, b)
#define N 4
#define vec4 wide
#define PLAIN left ## right
JOIN(vec, N);        // preprocessed: vecN;
EXPANDED(vec, N);    // preprocessed: wide;
JOIN3(a, , c);       // preprocessed: ac;
x JOIN3(, , z);      // preprocessed: x z;
y JOIN3(, , );       // preprocessed: y;
JOIN(p q, r s);      // preprocessed: p qr s;
JOIN(<<, =);         // preprocessed: <<=;
JOIN(1.5, f);        // preprocessed: 1.5f;
JOIN(image, 2D);     // preprocessed: image2D;
PLAIN;               // preprocessed: leftright;
JOIN(__VER, SION__); // preprocessed: 450;
