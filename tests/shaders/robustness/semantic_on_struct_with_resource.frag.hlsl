struct Mixed { Texture2D image; float depth; };
void main(Mixed mixed : TEXCOORD) {}  // error: entry point parameter 'mixed' cannot contain both resources and stage inputs
