// Random mutations of fuzz inputs. Text mutations move whole tokens and lines, so that most mutants reach the later
// compiler phases.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace shadercook::fuzz {

// Inserted fragments come from `text` or from `donor`.
std::string mutateText(std::string text, std::string_view donor, uint32_t seed);
std::string mutateBytes(std::string bytes, uint32_t seed);

}  // namespace shadercook::fuzz
