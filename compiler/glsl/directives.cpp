// #version, #extension and #pragma.
#include <algorithm>

#include "glsl/stage_layout.h"
#include "glsl/vendor_declarations.h"

namespace shadercook::glsl {

namespace {

using Line = std::span<const Token>;

void handleVersion(Parser& p, const Token& directive, Line line) {
    p.state.versionLoc = directive.loc;
    const bool hasNumber = !line.empty() && line[0].kind == TokenKind::Number;
    const sema::NumericLiteral number =
        hasNumber ? sema::parseNumericLiteral(p.getSpelling(line[0].name)) : sema::NumericLiteral{};
    if (!hasNumber || number.error != nullptr || number.isFloat || line.size() > 2) {
        p.diags.error(directive.loc, "expected a number and an optional profile, as in '#version 460 core'");
        throw FatalError{};
    }

    const std::string_view profile = line.size() == 2 ? p.getSpelling(line[1].name) : "";
    constexpr uint16_t kFirstEs = 100;
    constexpr uint16_t kFirstWithProfiles = 150;
    const GlslVersion version{static_cast<uint16_t>(std::min<uint64_t>(number.integerValue, UINT16_MAX)),
                              profile == "es" || number.integerValue == kFirstEs, profile == "compatibility"};
    if (line.size() == 2 && profile != "es" && profile != "core" && profile != "compatibility") {
        p.diags.error(line[1].loc, "invalid profile '{}': expected 'core', 'compatibility' or 'es'", profile);
    } else if (line.size() == 2 && version.number < kFirstWithProfiles) {
        p.diags.error(line[1].loc, "version {} does not allow a profile: profiles require version 150 or later",
                      version.number);
    } else if (!isKnownVersion(version) && p.getOptions().glsl.forcedVersion == 0) {
        p.diags.error(line[0].loc, "unknown GLSL {}version {}", version.isEs ? "ES " : "", number.integerValue);
        if (isKnownVersion({version.number, true}))
            p.diags.note(line[0].loc, "write '#version {} es'", number.integerValue);
        throw FatalError{};
    }
    p.setVersion(version);
}

void handleExtension(Parser& p, const Token& directive, Line line) {
    if (line.size() != 3 || line[0].kind != TokenKind::Identifier || line[1].kind != TokenKind::Colon) {
        p.diags.error(directive.loc, "expected '#extension name : behavior'");
        return;
    }
    const std::string_view name = p.getSpelling(line[0].name);
    const std::string_view behavior = p.getSpelling(line[2].name);
    const bool enables = behavior == "enable" || behavior == "require";
    if (!enables && behavior != "warn" && behavior != "disable") {
        p.diags.error(line[2].loc, "invalid extension behavior '{}': expected 'require', 'enable', 'warn' or 'disable'",
                      behavior);
        return;
    }
    if (enables && name == "all") {
        p.diags.error(line[2].loc, "invalid behavior '{}' for 'all': expected 'warn' or 'disable'", behavior);
        return;
    }
    const ExtensionState warnOrDisable = behavior == "warn" ? ExtensionState::Warn : ExtensionState::Disable;
    if (p.features.setExtension(name, enables ? ExtensionState::Enable : warnOrDisable)) return declareVendorTypes(p);

    if (behavior == "require") {
        p.diags.error(line[0].loc, "extension not supported: {}", name);
    } else {
        p.diags.warning("unsupported-extension", line[0].loc, "extension not supported: {}", name);
    }
    TypoCorrector suggester(name);
    forEachExtension([&](std::string_view known) { suggester.addCandidate(known); });
    if (!suggester.getBestMatch().empty()) p.diags.note(line[0].loc, "did you mean '{}'?", suggester.getBestMatch());
    // Stop, since every use of the extension would be another error.
    if (behavior == "require") throw FatalError{};
}

// The specification requires unknown pragmas to be ignored.
void handlePragma(Parser& p, Line line) {
    const auto isTokenAt = [&](size_t index, std::string_view identifier) {
        return index < line.size() && p.getSpelling(line[index].name) == identifier;
    };
    if (isTokenAt(0, "use_storage_buffer")) p.unit->storageBufferClass = true;
    if (isTokenAt(0, "use_vulkan_memory_model")) p.unit->vulkanMemoryModel = true;
    if (isTokenAt(0, "use_variable_pointers")) p.unit->variablePointers = true;
    if (isTokenAt(0, "promote_uint32_indices") && p.has(Feature::Indexing64)) p.state.zeroExtendsIndices = true;
    if (isTokenAt(0, "shader_64bit_indexing") && p.has(Feature::Indexing64)) {
        addMode(p, {newspv::ExecutionModeShader64BitIndexingEXT, kUnset, line[0].loc});
    }
    if (isTokenAt(0, "STDGL") && isTokenAt(1, "invariant") && isTokenAt(3, "all")) p.state.invariantOutputs = true;
}

}  // namespace

void Parser::handleDirective(const Token& directive, std::span<const Token> line) {
    switch (directive.kind) {
    case TokenKind::Version: return handleVersion(*this, directive, line);
    case TokenKind::Extension: return handleExtension(*this, directive, line);
    default: return handlePragma(*this, line);
    }
}

}  // namespace shadercook::glsl
