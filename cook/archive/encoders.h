// Encoders for the module and index transforms of a shipped archive; see runtime/src/module_coding.h and
// index_coding.h.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cook/runtime/src/module_coding.h"

namespace shadercook::packing {

// Overwrites `bytes`. Returns false unless `words` is a SPIR-V header followed by complete instructions.
bool encodeModule(std::span<const uint32_t> words, format::IdModel& ids, std::string& bytes);

// The archive stores `numbers` followed by `text`.
struct EncodedIndex {
    std::string numbers;
    std::string text;  // Ends with the dictionary
};

// `words` must be the valid index of an archive that is not a shard.
EncodedIndex encodeIndex(std::vector<uint32_t> words);

}  // namespace shadercook::packing
