[[vk::input_attachment_index(0)]] SubpassInput<uint64_t> ids;  // spirv: OpCapability Int64ImageEXT
uint main() : SV_Target { return (uint)ids.SubpassLoad(); }
