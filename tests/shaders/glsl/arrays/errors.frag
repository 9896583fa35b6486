#version 450
int early[];
void use() { early[4] = 1; }
int early[3];                         // error: index 4 is already used
int inner[2][];                       // error: only the outermost dimension of an array can be unsized
int open[];
layout(binding = 0) uniform sampler2D textures[];
layout(location = 0) flat in int i;
void main() {
    open[i];                          // error: the implicitly sized array type 'int[]' requires a constant index
    open.length();                    // error: length() cannot be applied to the implicitly sized array type 'int[]'
    textures[i];                      // error: GL_EXT_nonuniform_qualifier
    i.length();                       // error: length() cannot be applied to type 'int'
    int copy[] = open;                // error: an array of unsized type 'int[]' cannot be used as a value
}
