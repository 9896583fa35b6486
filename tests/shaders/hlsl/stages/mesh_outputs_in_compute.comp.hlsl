[numthreads(1, 1, 1)] void main(out indices uint3 corners[1]) {  // error: 'vertices', 'indices' and 'primitives' parameters need a mesh shader, not a compute shader
    corners[0] = uint3(0, 1, 2);
}
