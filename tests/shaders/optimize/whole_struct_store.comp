#version 450
layout(binding = 0) buffer Output { float results[3]; };
layout(binding = 1) buffer Input { vec2 position; float weight; uint which; };
struct Particle { vec2 position; float weight; };
shared Particle particles[2];

void main() {
    const uint index = which;  // input: 1.5 2.5 3.5 1u
    const float mass = weight;
    particles[index].position = position;
    particles[index].weight = mass;        // optimized: OpCompositeConstruct %Particle
    barrier();
    results[0] = particles[1].position.x;
    results[1] = particles[1].position.y;
    results[2] = particles[1].weight;      // output: 1.5 2.5 3.5
}
