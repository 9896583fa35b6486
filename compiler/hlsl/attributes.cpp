// Parses attributes, in single and double brackets, and checks their subjects.
#include "hlsl/attributes.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"

namespace shadercook::hlsl {

namespace {

struct AttributeInfo {
    std::string_view name;
    AttributeKind kind;
    uint8_t requiredCount = 0;  // The minimum number of integer arguments
    uint8_t optionalCount = 0;
    bool takesString = false;
    spv::ExecutionMode mode = spv::ExecutionModeMax;
};

using enum AttributeKind;

constexpr AttributeInfo makeFragmentMode(std::string_view name, spv::ExecutionMode mode) {
    return {name, FragmentMode, 0, 0, false, mode};
}

// clang-format off
constexpr AttributeInfo kAttributes[] = {
    {"unroll", Unroll, 0, 1}, {"loop", Loop}, {"fastopt", Loop}, {"branch", Branch}, {"flatten", Flatten},
    {"noinline", NoInline}, {"shader", Shader, 0, 0, true}, {"numthreads", NumThreads, 3},
    makeFragmentMode("earlydepthstencil", spv::ExecutionModeEarlyFragmentTests),
    {"maxvertexcount", MaxVertexCount, 1}, {"instance", Instance, 1},
    {"domain", Domain, 0, 0, true}, {"partitioning", Partitioning, 0, 0, true},
    {"outputtopology", OutputTopology, 0, 0, true}, {"outputcontrolpoints", OutputControlPoints, 1},
    {"patchconstantfunc", PatchConstantFunc, 0, 0, true},
    {"allow_uav_condition", Ignored}, {"forcecase", Ignored}, {"call", Ignored}, {"maxtessfactor", Ignored},
    {"RootSignature", Ignored}, {"WaveSize", WaveSize, 1, 2}, {"WaveOpsIncludeHelperLanes", IncludeHelperLanes},
    {"raypayload", Ignored}, {"clipplanes", Unsupported}, {"NodeLaunch", Unsupported},
};

constexpr AttributeInfo kVulkanAttributes[] = {
    {"binding", Binding, 1, 1}, {"location", Location, 1}, {"push_constant", PushConstant},
    {"constant_id", ConstantId, 1}, {"index", Index, 1}, {"builtin", BuiltIn, 0, 0, true}, {"offset", Offset, 1},
    {"counter_binding", CounterBinding, 1}, {"global_cbuffer_binding", GlobalsBinding, 1, 1},
    {"shader_record_ext", ShaderRecord}, {"shader_record_nv", ShaderRecord},
    {"input_attachment_index", InputAttachment, 1}, {"image_format", ImageFormat, 0, 0, true},
    {"combinedImageSampler", CombinedImageSampler}, {"post_depth_coverage", PostDepthCoverage},
    makeFragmentMode("early_and_late_tests", spv::ExecutionModeEarlyAndLateFragmentTestsAMD),
    makeFragmentMode("depth_unchanged", spv::ExecutionModeDepthUnchanged),
    makeFragmentMode("stencil_ref_unchanged_front", spv::ExecutionModeStencilRefUnchangedFrontAMD),
    makeFragmentMode("stencil_ref_greater_equal_front", spv::ExecutionModeStencilRefGreaterFrontAMD),
    makeFragmentMode("stencil_ref_less_equal_front", spv::ExecutionModeStencilRefLessFrontAMD),
    makeFragmentMode("stencil_ref_unchanged_back", spv::ExecutionModeStencilRefUnchangedBackAMD),
    makeFragmentMode("stencil_ref_greater_equal_back", spv::ExecutionModeStencilRefGreaterBackAMD),
    makeFragmentMode("stencil_ref_less_equal_back", spv::ExecutionModeStencilRefLessBackAMD),
    {"ext_capability", Capability, 1}, {"ext_extension", Extension, 0, 0, true}, {"ext_instruction", Instruction, 1},
    {"ext_reference", ByReference}, {"ext_literal", AsLiteral}, {"ext_builtin_input", BuiltInInput, 1},
    {"ext_builtin_output", BuiltInOutput, 1}, {"ext_storage_class", StorageClass, 1}, {"ext_decorate", Decorate, 1},
    {"ext_decorate_string", Decorate, 1}, {"ext_decorate_id", DecorateId, 1}, {"ext_type_def", TypeDefinition, 2},
    {"spvexecutionmode", ExecutionMode, 1}, {"aliased_pointer", Ignored},
};
// clang-format on

// The subjects of a range of attribute kinds. Any other kind applies to every subject.
struct SubjectRule {
    AttributeKind first;
    AttributeKind last;
    Subjects subjects;
    std::string_view description;
};

// An entry point's resource parameter is a global resource.
constexpr Subjects kResourceSubjects{Subject::Global, Subject::Parameter};

constexpr SubjectRule kSubjectRules[] = {
    {NoInline, ExecutionMode, Subject::Function, "functions"},
    {Location, BuiltIn, {Subject::Function, Subject::Parameter, Subject::Field}, "functions, parameters and fields"},
    {Offset, Offset, {Subject::Field, Subject::Global}, "fields"},
    {Binding, ShaderRecord, kResourceSubjects | Subject::ConstantBuffer, "global variables and cbuffers"},
    {ConstantId, ConstantId, Subject::Global, "global variables"},
    {InputAttachment, CombinedImageSampler, kResourceSubjects | Subject::Field, "global variables and fields"},
    {ByReference, AsLiteral, Subject::Parameter, "parameters"},
    {BuiltInInput, BuiltInOutput, {Subject::Global, Subject::Local}, "variables"},
    {StorageClass, StorageClass, {Subject::Global, Subject::Local, Subject::Parameter}, "variables and parameters"},
    {TypeDefinition, Instruction, Subject::Function, "functions"},
};

constexpr uint32_t kMinWaveSize = 4;
constexpr uint32_t kMaxWaveSize = 128;

bool isLoopHint(AttributeKind kind) { return kind == Unroll || kind == Loop; }

bool isBranchHint(AttributeKind kind) { return kind == Branch || kind == Flatten; }

void reportMisplacedHint(FrontEnd& fe, const Attribute& hint) {
    fe.diags.warning("ignored-attribute", hint.loc, "attribute '{}' is ignored: it applies only to {}", hint.name,
                     isLoopHint(hint.kind) ? "loops" : "'if' and 'switch' statements");
}

// Of two attributes of any other kind, the later one replaces the earlier.
bool isRepeatable(AttributeKind kind) {
    return kind == FragmentMode || kind == ExecutionMode || kind == Capability || kind == Extension || kind >= Decorate;
}

void addAttribute(FrontEnd& fe, Attributes& attributes, const Attribute& attribute) {
    Attribute* earlier = std::ranges::find(attributes.items, attribute.kind, &Attribute::kind);
    if (earlier == attributes.items.end() || isRepeatable(attribute.kind))
        return attributes.items.push(fe.arena, attribute);
    *earlier = attribute;
}

void checkWaveSize(FrontEnd& fe, const Attribute& attribute) {
    for (const uint32_t size : attribute.numbers) {
        if (size == kUnset || (size >= kMinWaveSize && size <= kMaxWaveSize && std::has_single_bit(size))) continue;
        fe.diags.error(attribute.loc, "a wave size must be a power of two from {} to {}, not {}", kMinWaveSize,
                       kMaxWaveSize, size);
    }
}

const AttributeInfo* findAttribute(std::string_view space, std::string_view name) {
    if (space.empty()) return findByNameIgnoringCase(kAttributes, name);
    return space == "vk" ? findByNameIgnoringCase(kVulkanAttributes, name) : nullptr;
}

void parseIntegerArguments(FrontEnd& fe, const AttributeInfo& row, Attribute& attribute) {
    if (fe.at(TokenKind::LeftParen)) attribute.arguments = fe.parseArguments();
    const size_t count =
        row.kind >= Instruction ? std::min<size_t>(attribute.arguments.size(), 1) : attribute.arguments.size();
    const size_t required = row.kind == NumThreads && !fe.getDialect().requiresStageAttributes ? 1 : row.requiredCount;
    if (count < required || count > size_t{row.requiredCount} + row.optionalCount) {
        fe.diags.error(attribute.loc, "wrong number of arguments for attribute '{2}': expected {0} to {1}, got {3}",
                       required, row.requiredCount + row.optionalCount, row.name, count);
        attribute.kind = Unknown;
        return;
    }
    for (size_t i = 0; i < count; ++i) {
        Expr* argument = attribute.arguments[i];
        if (row.kind == NumThreads && argument->isSpecConstant()) {
            if (argument->type.hasFloatComponents())
                fe.diags.error(argument->range,
                               "a specialization constant in 'numthreads' must be an integer, not '{}'",
                               fe.getTypeName(argument->type));
            argument = fe.builder.createConstant(fe.builder.evaluateDefault(argument));
        }
        const bool convertsToInteger = (row.kind == NumThreads || row.kind == Unroll) && argument->type.isScalar();
        if (convertsToInteger) argument = fe.builder.convert(argument, Scalar::I64);
        const std::optional<int64_t> value = fe.evaluateInteger(argument, "an attribute's argument");
        if (value && *value >= 0 && *value <= INT32_MAX) {
            attribute.numbers[i] = static_cast<uint32_t>(*value);
            continue;
        }
        if (value && row.kind == Unroll) {
            fe.diags.warning("ignored-attribute", attribute.loc, "the 'unroll' count {} is ignored: it is out of range",
                             *value);
            continue;
        }
        if (value)
            fe.diags.error(attribute.loc, "argument {1} of attribute '{2}' is out of range: expected 0 to {0}",
                           INT32_MAX, *value, row.name);
        attribute.kind = Unknown;
    }
}

Attribute parseAttribute(FrontEnd& fe) {
    Attribute attribute{Unknown, fe.peek().loc};
    std::string_view space;
    std::string_view name = fe.getSpelling(fe.expect(TokenKind::Identifier).name);
    if (fe.accept(TokenKind::ColonColon))
        space = std::exchange(name, fe.getSpelling(fe.expect(TokenKind::Identifier).name));

    attribute.name = name;
    const AttributeInfo* row = findAttribute(space, name);
    if (row == nullptr || row->kind >= Ignored) {
        if (row == nullptr) fe.diags.warning("unknown-attribute", attribute.loc, "unknown attribute '{}'", name);
        if (row != nullptr) attribute.kind = row->kind;
        if (fe.at(TokenKind::LeftParen)) fe.skipBracketed();
        return attribute;
    }
    attribute.kind = row->kind;
    if (row->kind == FragmentMode) attribute.numbers[0] = row->mode;
    if (row->takesString) {
        fe.expect(TokenKind::LeftParen);
        const std::string_view quoted = fe.getSpelling(fe.expect(TokenKind::String).name);
        attribute.text = quoted.substr(1, quoted.size() - 2);
        fe.expect(TokenKind::RightParen);
    } else {
        parseIntegerArguments(fe, *row, attribute);
    }
    if (attribute.kind == WaveSize) checkWaveSize(fe, attribute);
    return attribute;
}

// glslang accepts GLSL's layout(binding = 1, set = 2). Each item is the vk:: attribute of the same name.
void parseLayout(FrontEnd& fe, Attributes& attributes) {
    Attribute binding{.kind = Binding, .loc = fe.advance().loc, .name = "binding"};
    fe.expect(TokenKind::LeftParen);
    do {
        const Token& name = fe.expect(TokenKind::Identifier);
        const bool isSet = fe.getSpelling(name.name) == "set";
        const AttributeInfo* row = findAttribute("vk", isSet ? "binding" : fe.getSpelling(name.name));
        int64_t value = kUnset;
        if (fe.accept(TokenKind::Equal))
            value = fe.evaluateInteger(fe.parseConditional(), "a layout's value").value_or(0);
        const bool isNumber = value >= 0 && value <= INT32_MAX;
        if (row == nullptr || row->takesString || row->kind < Location || row->kind > InputAttachment ||
            (row->requiredCount != 0) != isNumber) {
            fe.diags.error(name.loc, "this form of the layout qualifier '{}' is not supported in HLSL",
                           fe.getSpelling(name.name));
        } else if (row->kind == Binding) {
            binding.numbers[isSet ? 1 : 0] = static_cast<uint32_t>(value);
        } else {
            attributes.items.push(
                fe.arena, {row->kind, name.loc, {}, {}, {static_cast<uint32_t>(value), kUnset, kUnset}, row->name});
        }
    } while (fe.accept(TokenKind::Comma));
    fe.expect(TokenKind::RightParen);
    if (binding.numbers[0] != kUnset || binding.numbers[1] != kUnset) attributes.items.push(fe.arena, binding);
}

}  // namespace

bool atLayout(const FrontEnd& fe) {
    return fe.getDialect().hasLayoutQualifiers && fe.peek(1).kind == TokenKind::LeftParen &&
           fe.getSpelling(fe.peek().name) == "layout";
}

Attributes parseAttributes(FrontEnd& fe) {
    Attributes attributes;
    while (fe.accept(TokenKind::LeftBracket)) {
        const bool hasDoubleBrackets = fe.accept(TokenKind::LeftBracket);
        while (!fe.at(TokenKind::RightBracket)) {
            addAttribute(fe, attributes, parseAttribute(fe));
            if (!fe.accept(TokenKind::Comma)) break;
        }
        fe.expect(TokenKind::RightBracket);
        if (hasDoubleBrackets) fe.expect(TokenKind::RightBracket);
    }
    while (atLayout(fe)) parseLayout(fe, attributes);
    return attributes;
}

std::string_view describeSubject(Subject subject) {
    constexpr std::string_view kDescriptions[] = {"a global variable", "a local variable", "a field",    "a parameter",
                                                  "a function",        "a cbuffer",        "a statement"};
    return kDescriptions[std::to_underlying(subject)];
}

void reportMisplacedAttribute(FrontEnd& fe, const Attribute& attribute, std::string_view target) {
    if (!fe.getDialect().rejectsMisplacedQualifiers) {
        fe.diags.warning("ignored-attribute", attribute.loc, "attribute '{}' is ignored: it applies only to {}",
                         attribute.name, target);
    } else {
        fe.diags.error(attribute.loc, "attribute '{}' applies only to {}", attribute.name, target);
    }
}

void checkAttributes(FrontEnd& fe, const Attributes& attributes, Subject subject) {
    for (const Attribute& attribute : attributes.items) {
        const AttributeKind kind = attribute.kind;
        if ((isLoopHint(kind) || isBranchHint(kind)) && subject != Subject::Statement)
            reportMisplacedHint(fe, attribute);
        if ((kind == Decorate || kind == DecorateId) && subject == Subject::Statement)
            reportMisplacedAttribute(fe, attribute, "variables, fields, parameters and functions");
        for (const SubjectRule& rule : kSubjectRules) {
            if (kind >= rule.first && kind <= rule.last && !rule.subjects.has(subject))
                reportMisplacedAttribute(fe, attribute, rule.description);
        }
    }
}

ControlHint FrontEnd::parseStatementAttributes() {
    // A declaration parses its own attributes.
    const Position start = position;
    while (at(TokenKind::LeftBracket)) skipBracketed();
    const bool isDeclaration = atDeclaration();
    position = start;
    if (isDeclaration) return ControlHint::None;

    const Attributes attributes = parseAttributes(*this);
    checkAttributes(*this, attributes, Subject::Statement);
    applyRequirements(*this, attributes);
    const bool isLoop = at(Name::For) || at(Name::While) || at(Name::Do);
    const bool isBranch = at(Name::If) || at(Name::Switch);
    for (const Attribute& attribute : attributes.items) {
        if ((isLoopHint(attribute.kind) && !isLoop) || (isBranchHint(attribute.kind) && !isBranch))
            reportMisplacedHint(*this, attribute);
    }
    if (isLoop && attributes.has(Unroll) && attributes.has(Loop) &&
        equalsIgnoreCase(attributes.find(Loop)->name, "loop") && getDialect().rejectsMisplacedQualifiers)
        diags.error(attributes.find(Loop)->loc, "attributes 'unroll' and 'loop' cannot be combined");
    if (attributes.has(Unroll)) return ControlHint::Unroll;
    if (attributes.has(Loop)) return ControlHint::DontUnroll;
    if (attributes.has(Flatten)) return ControlHint::Flatten;
    return attributes.has(Branch) ? ControlHint::DontFlatten : ControlHint::None;
}

}  // namespace shadercook::hlsl
