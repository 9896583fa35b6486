#version 450
void ping();
void pong() { ping(); }  // error@15: is recursive
void ping() { pong(); }  // note@15: 'ping' calls 'pong' here
void main() { ping(); }
