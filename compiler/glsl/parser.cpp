#include "glsl/parser.h"

#include "glsl/builtin_table.h"
#include "glsl/glsl.h"
#include "glsl/layout_table.h"
#include "glsl/memory_qualifiers.h"
#include "glsl/stage_layout.h"
#include "glsl/variables.h"
#include "glsl/vendor_declarations.h"
#include "support/hash.h"

namespace shadercook::glsl {

namespace {

constexpr uint16_t kDefaultVersion = 110;

Feature getRequiredFeature(Stage stage) {
    switch (stage) {
    case Stage::TessControl:
    case Stage::TessEvaluation: return Feature::TessellationStage;
    case Stage::Geometry: return Feature::GeometryStage;
    case Stage::Compute: return Feature::ComputeStage;
    case Stage::Task:
    case Stage::Mesh: return Feature::MeshStage;
    default: return Feature::Always;
    }
}

}  // namespace

std::unique_ptr<sema::Parser> makeParser(Context& context) { return std::make_unique<Parser>(context); }

Parser::Parser(Context& jobContext)
    : sema::Parser(jobContext), floatKeyword(intern("float")), intKeyword(intern("int")) {}

void Parser::beginUnit() {
    state = {};
    doubleLiterals.reset();
    stage = getOptions().stage;
    specConstants_.clear();
    specIds_.clear();
    rules = {};
    constexpr uint8_t kSpirvWithoutKill = 6;
    if (getOptions().target.spirvMinor >= kSpirvWithoutKill) {
        rules.discard =
            getOptions().glsl.discardTerminates ? spv::OpTerminateInvocation : spv::OpDemoteToHelperInvocation;
    }
    unit->preciseIsPerFunction = true;
    setVersion({kDefaultVersion});
}

void Parser::setVersion(GlslVersion version) {
    const GlslOptions& forced = getOptions().glsl;
    if (forced.forcedVersion != 0) version = {forced.forcedVersion, forced.forcedEs};
    features.reset(version, getOptions());
    unit->sourceLanguage = version.isEs ? spv::SourceLanguageESSL : spv::SourceLanguageGLSL;
    unit->version = version.number;
    state.usesPrecision = version.isEs || isVulkan();
}

void Parser::endUnit() {
    if (const Feature required = getRequiredFeature(stage);
        !has(required) && !(required == Feature::MeshStage && has(Feature::MeshStageNv))) {
        require(required, state.versionLoc, formatText("a {} shader", getStageName(stage)));
    }
    sizeImplicitLocals(*this);
    removeViolatedQualifiers(*this);
    finishStageLayout(*this);
    finishVendorDeclarations(*this);

    const std::string& name = getOptions().moduleEntry.empty() ? getOptions().sourceEntry : getOptions().moduleEntry;
    unit->entryPoints.push(arena, {state.main, intern(name), stage, state.layout, {}});
}

void Parser::addTypoCandidates(TypoCorrector& suggester) {
    // Only a qualifier can precede a type.
    if (isTypeName(*this, peek()) || atQualifier(*this)) return suggestKeywords(suggester);
    suggestTypeNames(suggester);
    if (at(TokenKind::Semicolon)) suggestKeywords(suggester);
    builtInCalls.addTypoCandidates(suggester);
    for (const BuiltInRow& row : getBuiltInRows()) {
        if (inStage(row.stages)) suggester.addCandidate(row.name);
    }
}

void Parser::requireKeyword(const Token& token, IdentifierInfo identifier) {
    if (!features.isAllowedWithoutWarning(identifier.feature) ||
        !features.isAllowedWithoutWarning(identifier.secondFeature)) {
        const std::string what = formatText("'{}'", getSpelling(token.name));
        if (!require(identifier.feature, token.loc, what) || !require(identifier.secondFeature, token.loc, what))
            return;
    }
    if (identifier.row != kNoRow && !inStage(getKeyword(identifier).stages)) {
        requireStage(getKeyword(identifier).stages, token.loc, formatText("'{}'", getSpelling(token.name)));
    }
}

const Token& Parser::expectName(std::string_view what) {
    if (!at(TokenKind::Identifier) || isCommonKeyword(peek().name)) reportExpected(what);
    const Token& name = advance();
    if (const IdentifierInfo identifier = classifyName(name.name); identifier.isKeyword() && isAvailable(identifier)) {
        diags.error(name.loc, "'{}' is a {}, and cannot be used as a name", getSpelling(name.name),
                    identifier.kind == IdentifierKind::Reserved ? "reserved word" : "keyword");
        throw sema::SyntaxError{};
    }
    return name;
}

bool Parser::checkUserName(const Token& name) {
    if (classifyName(name.name).kind != IdentifierKind::BuiltIn || has(Feature::SpirvIntrinsics)) return true;
    diags.error(name.loc, "cannot declare '{}': names that start with 'gl_' are reserved", getSpelling(name.name));
    return false;
}

Expr* Parser::reportUnknownName(Name name, SourceLoc loc, std::string_view what) {
    if (!isFixedFunctionName(getSpelling(name))) return reportUndeclared(name, loc, what);
    diags.error(loc, "'{}' is not supported: SPIR-V has no fixed-function state, so pass it in an input or a uniform",
                getSpelling(name));
    return error(loc);
}

uint16_t Parser::getLayoutRowIndex(Name name) {
    std::optional<uint16_t>& row = layoutRows_[name];
    if (!row) row = findLayoutRow(getSpelling(name));
    return *row;
}

void Parser::checkDuplicateMembers(std::span<const Member> members) {
    ++memberListCount_;
    for (const Member& member : members) {
        MemberUse& use = memberUses_[member.name];
        if (use.listIndex == memberListCount_) {
            diags.error(member.loc, "duplicate member '{}'", getSpelling(member.name))
                .note(use.loc, "the previous declaration is here");
        }
        use = {memberListCount_, member.loc};
    }
}

void Parser::reserveSpecId(const Variable& constant) {
    const uint32_t id = constant.qualifiers.specId;
    const uint32_t hash = mixHash(id, 0);
    const uint32_t previous =
        specIds_.find(hash, [&](uint32_t index) { return specConstants_[index]->qualifiers.specId == id; });
    if (previous != IndexSet::kNotFound) {
        diags.error(constant.loc, "constant_id {} is already in use", id)
            .note(specConstants_[previous]->loc, "it is used by '{}'", getSpelling(specConstants_[previous]->name));
        return;
    }
    specIds_.insert(hash, static_cast<uint32_t>(specConstants_.size()));
    specConstants_.push_back(&constant);
}

}  // namespace shadercook::glsl
