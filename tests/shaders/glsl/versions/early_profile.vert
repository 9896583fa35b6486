#version 140 core  // error: version 140 does not allow a profile: profiles require version 150 or later
void main() {}
