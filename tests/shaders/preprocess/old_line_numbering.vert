#version 150
#line 10
a __LINE__;  // preprocessed: a 11;
