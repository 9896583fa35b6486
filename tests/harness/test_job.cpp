#include "harness/test_job.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <stdexcept>

#include "support/text.h"

namespace shadercook::test {

namespace {

using Text = std::string_view;

[[noreturn]] void throwInvalidOption(Text setting) {
    throw std::runtime_error(formatText("invalid option '{}'", setting));
}

template <class T> T requireValue(std::optional<T> parsed, Text value) {
    if (!parsed) throwInvalidOption(value);
    return *parsed;
}

// `names` is in the order of T's values.
template <class T> T parseEnumerator(Text value, std::initializer_list<Text> names) {
    const auto* found = std::ranges::find(names, value);
    if (found == names.end()) throwInvalidOption(value);
    return static_cast<T>(found - names.begin());
}

bool parseFlag(Text value) { return value.empty() || parseEnumerator<bool>(value, {"false", "true"}); }
template <class T> T parseNumber(Text value, double scale = 1) {
    return static_cast<T>(std::lround(std::stod(std::string(value)) * scale));
}

template <RegisterClass registers> void addShift(TestJob& job, Text value) {
    job.options.hlsl.registerShifts.push_back({registers, parseNumber<uint32_t>(value)});
}

struct Setting {
    Text key;
    void (*apply)(TestJob& job, Text value);
};

// clang-format off
constexpr Setting kSettings[] = {
    {"auto_bindings", [](TestJob& job, Text value) { job.options.autoBindings = parseFlag(value); }},
    {"auto_locations", [](TestJob& job, Text value) { job.options.autoLocations = parseFlag(value); }},
    {"debug", [](TestJob& job, Text value) { job.options.debugInfo = parseEnumerator<DebugInfo>(value, {"none", "names", "lines", "sources", "full"}); }},
    {"entry", [](TestJob& job, Text value) { job.options.sourceEntry = value; }},
    {"extension", [](TestJob& job, Text value) { job.options.allowedExtensions.emplace_back(value); }},
    {"glsl.include_needs_extension", [](TestJob& job, Text value) { job.options.glsl.includeNeedsExtension = parseFlag(value); }},
    {"glsl.version", [](TestJob& job, Text value) { job.options.glsl.forcedVersion = parseNumber<uint16_t>(value); }},
    {"hlsl.glslang", [](TestJob& job, Text value) { job.options.hlsl.glslangConventions = parseFlag(value); }},
    {"hlsl.layout", [](TestJob& job, Text value) {
         job.options.hlsl.layout = parseEnumerator<BufferLayout>(value, {"default", "dx", "gl", "scalar"}); }},
    {"hlsl.matrices", [](TestJob& job, Text value) { job.options.hlsl.rowMajor = parseEnumerator<bool>(value, {"column_major", "row_major"}); }},
    {"hlsl.native_16bit", [](TestJob& job, Text value) { job.options.hlsl.native16Bit = parseFlag(value); }},
    {"hlsl.register_shifts.b", addShift<RegisterClass::B>},
    {"hlsl.register_shifts.s", addShift<RegisterClass::S>},
    {"hlsl.register_shifts.t", addShift<RegisterClass::T>},
    {"hlsl.register_shifts.u", addShift<RegisterClass::U>},
    {"hlsl.shader_model", [](TestJob& job, Text value) { job.options.hlsl.shaderModel = parseNumber<uint8_t>(value, 10); }},
    {"hlsl.version", [](TestJob& job, Text value) { job.options.hlsl.version = parseNumber<uint16_t>(value); }},
    {"invert_y", [](TestJob& job, Text value) { job.options.invertY = parseFlag(value); }},
    {"link", [](TestJob& job, Text value) { job.sources.push_back(job.directory + std::string(value)); }},
    {"rename_entry", [](TestJob& job, Text value) { job.options.moduleEntry = value; }},
    {"stage", [](TestJob& job, Text value) { job.options.stage = requireValue(parseStage(value), value); }},
    {"target", [](TestJob& job, Text value) { job.options.target = requireValue(parseTarget(value), value); }},
    {"vulkan_memory_model", [](TestJob& job, Text value) { job.options.vulkanMemoryModel = parseFlag(value); }},
    {"-Werror", [](TestJob& job, Text value) { job.options.warnings.allAreErrors = parseFlag(value); }},
    {"-w", [](TestJob& job, Text value) { job.options.warnings.silenced = parseFlag(value); }},
};
// clang-format on

void applySetting(TestJob& test, Text setting) {
    const size_t equals = setting.find('=');
    const Text key = setting.substr(0, equals);
    const Text value = equals == Text::npos ? Text() : setting.substr(equals + 1);
    if (key.starts_with("-D") || key.starts_with("-U")) {
        test.defines.push_back({key.substr(2), equals == Text::npos ? "1" : value, key.starts_with("-U")});
    } else if (key.starts_with("-I")) {
        test.options.includeDirs.push_back(test.directory + std::string(setting.substr(2)));
    } else if (key.starts_with("-Wno-")) {
        test.options.warnings.disabled.emplace_back(setting.substr(5));
    } else {
        const auto* found = std::ranges::find(kSettings, key, &Setting::key);
        if (found == std::end(kSettings)) throwInvalidOption(setting);
        found->apply(test, value);
    }
}

}  // namespace

TestJob::TestJob(const std::string& path, std::span<const std::string> settings)
    : directory(path.substr(0, path.rfind('/') + 1)), sources{path} {
    options.language = deduceLanguageFromPath(path);
    options.stage = deduceStageFromPath(path).value_or(Stage::Library);
    options.baseDir = directory;
    for (const std::string& setting : settings) applySetting(*this, setting);
}

}  // namespace shadercook::test
