struct Base { float depth : DEPTH; };
struct Input : Base Base {};  // error: expected '{'
float main(Input input) : SV_Target { return input.depth; }
