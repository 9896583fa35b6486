uniform Camera {
    mat4 viewProjection;
    vec3 position;
    float fogDensity;
} camera;
