// Differential testing: compiles a program in both languages and configs, and with the peers, and compares the computed
// values and the qualifiers of the modules.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "random/program.h"

namespace shadercook::programs {

struct ComparisonOptions {
    bool compilesHlsl = true;
    bool executes = true;  // Else only the validity and the qualifiers are checked.
    std::string dxcPath;   // Empty: DXC is not used.
};

struct ComparisonResult {
    std::vector<std::string> failures;  // Each names a build and the kind of failure, and is stable under reduction.
    std::string details;
    bool wasExecuted = false;     // False if the device lacks a feature that the program uses
    bool hasDxcModule = false;    // DXC rejects some valid programs, and emits invalid modules for others.
    size_t comparedTagCount = 0;  // Tags that a peer's module and one of shadercook's both have
};

ComparisonResult compareBuilds(const Program& program, const ComparisonOptions& options);

// Deletes lines and blocks of `program` as long as its comparison still reports `failure`.
Program reduceProgram(Program program, const std::string& failure, const ComparisonOptions& options);

}  // namespace shadercook::programs
