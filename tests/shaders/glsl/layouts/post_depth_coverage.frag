#version 450
#extension GL_EXT_post_depth_coverage : require
layout(post_depth_coverage) in;  // error: post-depth coverage requires early fragment tests
void main() {}
