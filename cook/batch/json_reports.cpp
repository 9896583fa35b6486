#include "cook/batch/json_reports.h"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "support/paths.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

using Json = nlohmann::ordered_json;

constexpr int kIndent = 2;
constexpr int kOneLine = -1;

// File names and source excerpts may be invalid UTF-8.
std::string serializeJson(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

double toSeconds(int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e9; }
double toFractionalMicroseconds(int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e3; }

std::string makeUri(std::string_view path) {
    const bool isAbsolute = isAbsolutePath(path);
    std::string uri = !isAbsolute ? "" : path.starts_with('/') ? "file://" : "file:///";
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::isalnum(byte) || std::string_view("/-._~").find(c) != std::string_view::npos ||
            (c == ':' && isAbsolute)) {
            uri += c;
        } else {
            appendText(uri, "%{:02X}", byte);
        }
    }
    return uri;
}

// SARIF columns count code points; a source location's count bytes.
uint32_t toCodePointColumn(const SourceLocation& sourceLocation, uint32_t column) {
    const std::string_view before =
        std::string_view(sourceLocation.lineText).substr(0, column - 1 - sourceLocation.lineTextOffset);
    return column - static_cast<uint32_t>(std::ranges::count_if(before, [](char c) { return (c & 0xC0) == 0x80; }));
}

Json makeSarifLocation(const SourceLocation& sourceLocation) {
    Json location;
    Json& physical = location["physicalLocation"];
    physical["artifactLocation"]["uri"] = makeUri(sourceLocation.file);
    if (sourceLocation.line != 0) physical["region"]["startLine"] = sourceLocation.line;
    if (sourceLocation.line != 0 && sourceLocation.column != 0) {
        physical["region"]["startColumn"] = toCodePointColumn(sourceLocation, sourceLocation.column);
        physical["region"]["endColumn"] =
            toCodePointColumn(sourceLocation, sourceLocation.column + sourceLocation.length);
    }
    return location;
}

// SARIF 2.1.0, section 3.11.5: a single brace in a message starts a placeholder.
std::string escapeBraces(std::string_view message) {
    std::string escaped;
    for (const char c : message) escaped.append(c == '{' || c == '}' ? 2 : 1, c);
    return escaped;
}

Json makeSarifResult(const Diagnostic& diagnostic) {
    constexpr const char* kLevels[] = {"note", "warning", "error"};
    Json result;
    if (!diagnostic.warningName.empty()) result["ruleId"] = diagnostic.warningName;
    result["level"] = kLevels[static_cast<size_t>(diagnostic.severity)];
    std::string message = diagnostic.message;
    if (!diagnostic.location.file.empty()) result["locations"].push_back(makeSarifLocation(diagnostic.location));
    const auto addRelatedLocation = [&](const SourceLocation& sourceLocation, const std::string& relatedMessage) {
        Json related = makeSarifLocation(sourceLocation);
        related["id"] = result["relatedLocations"].size();
        related["message"]["text"] = escapeBraces(relatedMessage);
        result["relatedLocations"].push_back(std::move(related));
    };
    for (const SourceLocation& sourceLocation : diagnostic.includedFrom)
        addRelatedLocation(sourceLocation, "included from here");
    for (const Diagnostic& note : diagnostic.notes) {
        if (note.location.file.empty()) {
            message += '\n' + note.message;
        } else {
            addRelatedLocation(note.location, note.message);
        }
    }
    result["message"]["text"] = escapeBraces(message);
    return result;
}

}  // namespace

std::string formatStatisticsJson(const Statistics& statistics) {
    Json json;
    json["shaders"] = statistics.totals.shaderCount;
    json["variants"] = statistics.totals.variantCount;
    json["modules"] = statistics.totals.moduleCount;
    for (size_t reuseKind = 0; reuseKind < std::size(kReuseKindNames); ++reuseKind) {
        json[std::string(kReuseKindNames[reuseKind])] = statistics.countByReuseKind[reuseKind];
    }
    json["failed"] = statistics.failedCount;
    json["validated"] = statistics.validatedCount;
    json["not_validated"] = statistics.totals.notValidatedCount;
    json["threads"] = statistics.threadCount;
    json["seconds"] = toSeconds(statistics.elapsed);
    json["serial_seconds"] = toSeconds(statistics.elapsed - statistics.parallelTime);
    for (const auto& [name, time] : statistics.phases) json["phases"][std::string(name)] = toSeconds(time);
    return serializeJson(json, kIndent) + '\n';
}

// Serializes one event at a time: a JSON tree of all events would take a kilobyte per variant.
std::string formatTraceJson(const Statistics& statistics) {
    std::string trace = R"({"traceEvents":[)";
    const char* separator = "\n";
    for (const TraceEvent& event : statistics.events) {
        Json json;
        json["name"] = event.name;
        json["cat"] = event.category;
        json["ph"] = "X";
        json["pid"] = 1;
        json["tid"] = event.thread + 1;
        json["ts"] = toFractionalMicroseconds(event.start - statistics.start);
        json["dur"] = toFractionalMicroseconds(event.duration);
        trace.append(std::exchange(separator, ",\n")).append(serializeJson(json, kOneLine));
    }
    return trace + "\n]}\n";
}

std::string formatSarif(std::span<const Diagnostic> diagnostics) {
    Json run;
    run["tool"]["driver"]["name"] = "shadercook";
    run["columnKind"] = "unicodeCodePoints";
    run["results"] = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) run["results"].push_back(makeSarifResult(diagnostic));
    Json log;
    log["$schema"] = "https://json.schemastore.org/sarif-2.1.0.json";
    log["version"] = "2.1.0";
    log["runs"].push_back(std::move(run));
    return serializeJson(log, kIndent) + '\n';
}

}  // namespace shadercook::batch
