#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Status { uint ready; };
layout(binding = 0) coherent buffer Roots { Status status; };
uint loadPlain(Status plain) { return plain.ready; }
uint loadCoherent(coherent Status shared_) { return shared_.ready; }
void main() {
    volatile Status polled = status;
    loadCoherent(status);
    loadPlain(status);     // error: passing this buffer reference discards its 'coherent' qualifier
    loadCoherent(polled);  // error: passing this buffer reference discards its 'volatile' qualifier
}
