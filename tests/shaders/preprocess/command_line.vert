#version 450
// options: -DA=1 -DA=2 -DGONE=3 -UGONE -DSQUARE(x)=x*x -DOPEN=4/* -DLAST=5
A GONE SQUARE(3) OPEN LAST;  // preprocessed: 2 GONE 3*3 4 5;
