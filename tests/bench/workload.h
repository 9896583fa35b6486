// Loads a manifest and enumerates its variants for the benchmark programs.
#pragma once

#include <string>
#include <vector>

#include "manifests/manifest.h"

namespace shadercook::bench {

struct Variant {
    const manifests::Shader* shader;
    std::vector<Define> defines;
};

struct Workload {
    // Exits the process if the manifest has errors.
    explicit Workload(const std::string& path);
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;

    manifests::Manifest manifest;
    std::vector<Variant> variants;
};

}  // namespace shadercook::bench
