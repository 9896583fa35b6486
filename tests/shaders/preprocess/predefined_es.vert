#version 310 es
a GL_ES __VERSION__ GL_core_profile;  // preprocessed: a 1 310 GL_core_profile;
