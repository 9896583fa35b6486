#version 450
#extension GL_EXT_long_vector : enable
layout(constant_id = 0) const uint kLength = 9;
layout(binding = 0) buffer Data { vector<float, 6> stored; float after; };
void main() {
    vector<float, 6> whole;
    stored = modf(stored, whole) + vector<int, 6>(1);  // ir: ModfStruct
    // ir: ConvertSToF
    ++stored;
    vector<float, 3> plain = vec3(stored);
    vector<uint, kLength> counts = vector<uint, kLength>(after);  // ir: CompositeConstructReplicateEXT
    after = dot(stored, whole) + plain.z + counts.length() + float(any(lessThan(counts, counts << 1)));  // ir: Dot
    // ir: ULessThan
}
