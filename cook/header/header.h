// Generates the C++ header of an archive from its index. docs/header-and-runtime.md describes the result.
#pragma once

#include <span>
#include <string>

#include "shadercook/archive_format.h"

namespace shadercook {

std::string writeHeader(const format::Index& index);

// Writes only these shaders and pipelines, by index, and the stages of those pipelines.
std::string writeHeaderPart(const format::Index& index, std::span<const uint32_t> shaders,
                            std::span<const uint32_t> pipelines);

// Returns a C++ source file that defines the data that the header's open_embedded() reads.
std::string writeEmbeddingSource(const format::Index& index, std::string_view archiveBytes);

}  // namespace shadercook
