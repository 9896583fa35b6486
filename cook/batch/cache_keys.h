// Cache keys: the hashes that decide whether an earlier result can be reused.
#pragma once

#include "cook/batch/codec.h"
#include "cook/batch/request.h"
#include "manifests/manifest.h"

namespace shadercook::batch {

// Hashes the executable's file status. That is cheap, but differs between copies of one executable.
Hash128 computeToolKey();
// Hashes the executable's bytes, which are the same on every machine. Throws FileError.
Hash128 computeToolContentKey();
// Hashes each field of `request` that affects the archive, the header or the exit status. Its paths must be absolute.
Hash128 computeRequestKey(const Request& request);

struct ShaderKeys {
    Hash128 compileKey;   // With the token hash, determines a CompileResult. Independent of paths.
    Hash128 settingsKey;  // With the contents of the inputs, determines every variant.
};

ShaderKeys computeShaderKeys(const manifests::Shader& shader, const Request& request, Encoder& scratch);

// Hashes the settings that all shards of one cook must share. Independent of the checkout's location.
Hash128 computeShardKey(const manifests::Manifest& manifest);

}  // namespace shadercook::batch
