struct Vertex { float4 position : SV_Position; };
void fill(out vertices Vertex corner) {}  // error: are 'out' arrays
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out payload Vertex task,  // error: mesh shader payload 'task' must be 'in', not 'out'
          out vertices Vertex corners[3], out indices uint3 triangles[1]) {}
