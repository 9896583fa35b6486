// options: target=vulkan1.2
struct Payload { Texture2D image; };
[shader("miss")] void miss(inout Payload payload) {}  // error: payload or attribute type 'Payload' cannot contain a resource
[shader("raygeneration")] void generate() {
    Payload payload;
    CallShader(0, payload);  // error: requires a payload that is a struct without resources, got 'Payload'
}
