struct Light {
    vec3 direction;
    bool isOn;
    vec2 range;
};
