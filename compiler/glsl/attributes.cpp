#include "glsl/attributes.h"

#include <algorithm>

#include "glsl/stage_layout.h"

namespace shadercook::glsl {

namespace {

enum class AttributeTarget : uint8_t { Selection, Loop, Function };

struct Attribute {
    std::string_view name;
    AttributeTarget target;
    Feature feature;
    ControlHint hint = ControlHint::None;  // None for a loop attribute that the IR cannot represent
    bool takesCount = false;
    spv::ExecutionMode mode = spv::ExecutionModeMax;
};

constexpr Feature kControlFlow = Feature::ControlFlowAttributes;
constexpr Feature kControlFlow2 = Feature::ControlFlowAttributes2;

constexpr Attribute kAttributes[] = {
    {"flatten", AttributeTarget::Selection, kControlFlow, ControlHint::Flatten},
    {"branch", AttributeTarget::Selection, kControlFlow, ControlHint::DontFlatten},
    {"dont_flatten", AttributeTarget::Selection, kControlFlow, ControlHint::DontFlatten},
    {"unroll", AttributeTarget::Loop, kControlFlow, ControlHint::Unroll},
    {"loop", AttributeTarget::Loop, kControlFlow, ControlHint::DontUnroll},
    {"dont_unroll", AttributeTarget::Loop, kControlFlow, ControlHint::DontUnroll},
    {"dependency_infinite", AttributeTarget::Loop, kControlFlow},
    {"dependency_length", AttributeTarget::Loop, kControlFlow, ControlHint::None, true},
    {"min_iterations", AttributeTarget::Loop, kControlFlow2, ControlHint::None, true},
    {"max_iterations", AttributeTarget::Loop, kControlFlow2, ControlHint::None, true},
    {"iteration_multiple", AttributeTarget::Loop, kControlFlow2, ControlHint::None, true},
    {"peel_count", AttributeTarget::Loop, kControlFlow2, ControlHint::None, true},
    {"partial_count", AttributeTarget::Loop, kControlFlow2, ControlHint::None, true},
    {"inline", AttributeTarget::Function, Feature::FunctionControlAttributes, ControlHint::Flatten},
    {"noinline", AttributeTarget::Function, Feature::FunctionControlAttributes, ControlHint::DontFlatten},
    {"subgroup_uniform_control_flow", AttributeTarget::Function, Feature::SubgroupUniformControlFlow, ControlHint::None,
     false, spv::ExecutionModeSubgroupUniformControlFlowKHR},
    {"maximally_reconverges", AttributeTarget::Function, Feature::MaximalReconvergence, ControlHint::None, false,
     newspv::ExecutionModeMaximallyReconvergesKHR},
};

struct ParsedAttribute {
    const Attribute* attribute;
    SourceLoc loc;
};

void parseAttribute(Parser& p, List<ParsedAttribute>& attributes) {
    const Token& name = p.expect(TokenKind::Identifier);
    const Exprs arguments = p.at(TokenKind::LeftParen) ? p.parseArguments() : Exprs{};
    const std::string_view spelling = p.getSpelling(name.name);
    const Attribute* attribute = std::ranges::find(kAttributes, spelling, &Attribute::name);
    if (attribute == std::end(kAttributes)) {
        p.diags.warning("ignored-attribute", name.loc, "unknown attribute '{}' is ignored", spelling);
        return;
    }
    if (!p.features.isAllowedWithoutWarning(attribute->feature))
        p.require(attribute->feature, name.loc, formatText("attribute '{}'", spelling));
    if (arguments.size() != (attribute->takesCount ? 1 : 0)) {
        p.diags.warning("ignored-attribute", name.loc, "attribute '{}' is ignored: expected {} argument(s), got {}",
                        spelling, attribute->takesCount ? 1 : 0, arguments.size());
        return;
    }
    if (attribute->takesCount && p.evaluateInteger(arguments[0], "an attribute argument").value_or(0) < 0) {
        p.diags.error(arguments[0]->range, "the argument of attribute '{}' cannot be negative", spelling);
    }
    attributes.push(p.arena, {attribute, name.loc});
}

List<ParsedAttribute> parseAttributes(Parser& p) {
    List<ParsedAttribute> attributes;
    while (p.at(TokenKind::LeftBracket) && p.peek(1).kind == TokenKind::LeftBracket) {
        p.advance();
        p.advance();
        do {
            parseAttribute(p, attributes);
        } while (p.accept(TokenKind::Comma));
        p.expect(TokenKind::RightBracket);
        p.expect(TokenKind::RightBracket);
    }
    return attributes;
}

bool checkAttributeTarget(Parser& p, const ParsedAttribute& parsed, bool isApplicable) {
    if (!isApplicable) {
        constexpr const char* kTargetNames[] = {"'if' and 'switch' statements", "loops", "functions"};
        p.diags.warning("ignored-attribute", parsed.loc, "attribute '{}' is ignored: it applies only to {}",
                        parsed.attribute->name, kTargetNames[static_cast<size_t>(parsed.attribute->target)]);
    }
    return isApplicable;
}

}  // namespace

ControlHint Parser::parseStatementAttributes() {
    ControlHint hint = ControlHint::None;
    for (const ParsedAttribute& parsed : parseAttributes(*this)) {
        const AttributeTarget target = parsed.attribute->target;
        const bool isApplicable =
            (target == AttributeTarget::Loop && (at(Name::For) || at(Name::While) || at(Name::Do))) ||
            (target == AttributeTarget::Selection && (at(Name::If) || at(Name::Switch)));
        if (!checkAttributeTarget(*this, parsed, isApplicable)) continue;
        if (parsed.attribute->hint != ControlHint::None) {
            hint = parsed.attribute->hint;
        } else {
            diags.warning("ignored-loop-hint", parsed.loc, "the loop hint '{}' is not written to the module",
                          parsed.attribute->name);
        }
    }
    return hint;
}

FunctionAttributes parseFunctionAttributes(Parser& p) {
    FunctionAttributes result;
    for (const ParsedAttribute& parsed : parseAttributes(p)) {
        const Attribute& attribute = *parsed.attribute;
        if (!checkAttributeTarget(p, parsed, attribute.target == AttributeTarget::Function)) continue;
        result.loc = parsed.loc;
        if (attribute.hint == ControlHint::DontFlatten) result.dontInline = true;
        if (attribute.mode != spv::ExecutionModeMax) addMode(p, {attribute.mode, kUnset, parsed.loc});
    }
    return result;
}

}  // namespace shadercook::glsl
