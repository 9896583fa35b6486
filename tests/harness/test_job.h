// Builds the compile job that a test shader's file name and `options:` comments specify.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "shadercook/compiler.h"

namespace shadercook::test {

struct TestJob {
    // `settings` must outlive the job. Throws std::runtime_error for an unknown setting.
    TestJob(const std::string& path, std::span<const std::string> settings);

    Job getJob() const { return {&options, sources, defines}; }

    std::string directory;  // With a trailing slash
    Options options;
    std::vector<std::string> sources;
    std::vector<Define> defines;
};

}  // namespace shadercook::test
