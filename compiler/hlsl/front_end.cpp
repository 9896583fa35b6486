#include "hlsl/front_end.h"

#include <algorithm>

#include "builtins/nv_stages.h"
#include "hlsl/declarations.h"
#include "hlsl/entry_points.h"
#include "hlsl/hlsl.h"

namespace shadercook::hlsl {

namespace {

bool shouldDiscardDemote(const Options& options) {
    return options.target.spirvMinor >= 6 ||
           builtins::isExtensionRequested(options, "SPV_EXT_demote_to_helper_invocation");
}

sema::LanguageRules makeRules(const Options& options, const Dialect& dialect) {
    const bool isModern = options.hlsl.version >= 2021 && dialect.followsLanguageVersion;
    sema::LanguageRules rules;
    rules.componentwiseOperators = true;
    rules.shortCircuits = isModern;
    rules.truncatesVectorCondition = isModern && options.hlsl.version > 2021;
    rules.remainderTakesDividendSign = true;
    rules.masksShifts = true;
    rules.loopBodySharesScope = false;
    rules.forDeclaresInEnclosingScope = options.hlsl.version < 2021 && dialect.followsLanguageVersion;
    rules.defersStageChecks = true;
    rules.allowsLabelsInBlocks = true;
    rules.assignmentsAreLvalues = true;
    rules.sharedMemoryByReference = true;
    rules.commaIsConstant = true;
    rules.binaryLiterals = true;
    rules.characterLiterals = true;
    rules.ranksByTotalCost = true;
    rules.discard = shouldDiscardDemote(options) ? spv::OpDemoteToHelperInvocationEXT : spv::OpKill;
    return rules;
}

}  // namespace

std::unique_ptr<sema::Parser> makeParser(Context& context) { return std::make_unique<FrontEnd>(context); }

void FrontEnd::beginUnit() {
    static_cast<UnitState&>(*this) = {};
    firstToken = position.token;
    scope = &globalScope;
    vkScope.parent = &globalScope;
    rowMajor = getHlslOptions().rowMajor;
    lookup.reset();
    templates.reset();
    objectTypes.beginUnit();
    resources.beginUnit();
    heaps.beginUnit();
    vertexAttributes.beginUnit();
    meshArguments.beginUnit();

    rules = makeRules(getOptions(), getDialect());
    const bool mayBeAnyHit = getOptions().stage == Stage::AnyHit || getOptions().stage == Stage::Library;
    rules.rayPayloadByReference = mayBeAnyHit && containsIdentifier({"IgnoreHit", "AcceptHitAndEndSearch"});
    unit->needsLegalization = getDialect().alwaysLegalizes;
    unit->sourceLanguage = spv::SourceLanguageHLSL;
    unit->version = getHlslOptions().shaderModel * 10U;
}

void FrontEnd::endUnit() {
    templates.instantiatePendingDefinitions();
    meshArguments.specializeCallees();
    addEntryPoints(*this);
    resources.endUnit();
}

bool FrontEnd::containsIdentifier(std::initializer_list<std::string_view> identifiers) const {
    return std::ranges::any_of(identifiers, [&](std::string_view identifier) {
        const Name name = intern(identifier);
        const Token* token = firstToken;
        while (token->kind != TokenKind::End && token->name != name) ++token;
        return token->kind != TokenKind::End;
    });
}

void FrontEnd::parseGlobalDeclaration() { parseDeclaration(*this); }

Stmt* FrontEnd::parseLocalDeclaration() { return parseDeclaration(*this); }

void FrontEnd::handleDirective(const Token& directive, std::span<const Token> line) {
    if (directive.kind != TokenKind::Pragma) {
        if (!getDialect().ignoresGlslDirectives)
            diags.error(directive.loc, "'#{}' is a GLSL directive and is not allowed in HLSL",
                        directive.kind == TokenKind::Version ? "version" : "extension");
        return;
    }
    if (line.empty() || !equalsIgnoreCase(getSpelling(line[0].name), "pack_matrix")) return;
    const std::string_view order = line.size() > 2 ? getSpelling(line[2].name) : "";
    if (equalsIgnoreCase(order, "row_major") || equalsIgnoreCase(order, "column_major")) {
        rowMajor = equalsIgnoreCase(order, "row_major");
    } else {
        diags.warning("pragma", line[0].loc,
                      "ignoring '#pragma pack_matrix': expected 'row_major' or 'column_major', got '{}'", order);
    }
}

void FrontEnd::addTypoCandidates(TypoCorrector& suggester) {
    suggestBuiltinNames(suggester);
    builtins.addTypoCandidates(suggester);
    lookup.suggestNames(suggester);
}

}  // namespace shadercook::hlsl
