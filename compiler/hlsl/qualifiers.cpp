#include "hlsl/qualifiers.h"

#include <algorithm>

#include "hlsl/attributes.h"
#include "hlsl/front_end.h"
#include "hlsl/object_types.h"

namespace shadercook::hlsl {

namespace {

struct ModifierRule {
    std::string_view spelling;
    Modifiers modifiers;
    QualifierFlags qualifiers;
    Subjects invalidOn;
};

constexpr Subjects kVariableSubjects{Subject::Global, Subject::Local, Subject::Field};

constexpr ModifierRule kModifierRules[] = {
    {"in", Modifier::In, {}, kVariableSubjects},
    {"out", Modifier::Out, {}, kVariableSubjects},
    {"static", Modifier::Static, {}, Subject::Parameter},
    {"uniform", Modifier::Uniform, {}, {Subject::Local, Subject::Field}},
    {"groupshared", Modifier::GroupShared, {}, {Subject::Field, Subject::Function}},
    {"export", Modifier::Export, {}, kVariableSubjects | Subject::Parameter},
    {"nointerpolation", {}, Qualifier::Flat, Subject::Local},
    {"noperspective", {}, Qualifier::NoPerspective, Subject::Local},
    {"centroid", {}, Qualifier::Centroid, Subject::Local},
    {"sample", {}, Qualifier::Sample, Subject::Local},
};

// Direct3D's unordered access views: the resources that a shader can write.
bool isUnorderedAccessView(const FrontEnd& fe, Type type) {
    if (type.isImage())
        return type.getImageInfo().use == ImageUse::Storage && type.getImageInfo().dim != spv::DimSubpassData;
    const RecordDecl* record = fe.getRecordDecl(type);
    return record != nullptr && record->isBuffer() && record->kind != RecordKind::StructuredBuffer &&
           record->kind != RecordKind::ByteBuffer;
}

void checkModifiers(FrontEnd& fe, const Declarator& declarator, Subject subject) {
    const QualifierFlags qualifiers = declarator.qualifiers;
    for (const ModifierRule& rule : kModifierRules) {
        if (rule.invalidOn.has(subject) &&
            (declarator.modifiers.has(rule.modifiers) || qualifiers.has(rule.qualifiers)))
            fe.diags.error(declarator.loc, "'{}' is not a valid modifier for {}", rule.spelling,
                           describeSubject(subject));
    }
    if ((qualifiers & kMajorness) == kMajorness)
        fe.diags.error(declarator.loc, "'row_major' and 'column_major' cannot be combined");
    if (qualifiers.has(Qualifier::Flat) && declarator.modifiers.has(Modifier::Linear))
        fe.diags.error(declarator.loc, "'nointerpolation' and 'linear' cannot be combined");
    if (!qualifiers.has(Qualifier::Coherent)) return;
    const Type element = fe.types.stripArrays(declarator.type);
    if (!element.isError() && !isUnorderedAccessView(fe, element)) {
        fe.diags.error(declarator.loc, "'globallycoherent' and 'reordercoherent' need a writable resource, not '{}'",
                       fe.getTypeName(declarator.type));
    }
}

}  // namespace

void checkDeclarator(FrontEnd& fe, const Declarator& declarator, Subject subject) {
    checkAttributes(fe, declarator.attributes, subject);
    const bool hasModifiers = !declarator.modifiers.empty() || !declarator.qualifiers.empty();
    if (hasModifiers && fe.getDialect().rejectsMisplacedQualifiers) checkModifiers(fe, declarator, subject);
}

QualifierFlags getValueQualifiers(const TypeSpec& spec) {
    const QualifierFlags flags =
        spec.qualifiers & QualifierFlags{Qualifier::Precise, Qualifier::Coherent, Qualifier::Volatile};
    // The interlock orders the fragments, but only coherent accesses see the previous fragment's stores.
    return spec.modifiers.has(Modifier::RasterizerOrdered) ? flags | Qualifier::Coherent : flags;
}

Expr* applyCastQualifiers(FrontEnd& fe, const TypeSpec& spec, Expr* value) {
    if (value->type.isNumeric() || !containsResources(fe, value->type)) return value;
    const QualifierFlags flags = getValueQualifiers(spec) & kAccessQualifiers;
    if (flags.empty()) return value;
    if (containsOrderedView(fe, spec) && fe.position.function != nullptr)
        getFunctionDecl(fe.position.function).usesOrderedViews = true;
    Expr* copy = fe.builder.createTemporary(value->type);
    copy->variable->qualifiers.flags = flags;
    fe.unit->needsLegalization = true;
    return fe.builder.createSequence({fe.builder.createAssign(copy, value), copy});
}

bool containsOrderedView(const FrontEnd& fe, const TypeSpec& spec) {
    if (spec.modifiers.has(Modifier::RasterizerOrdered)) return true;
    const RecordDecl* record = spec.type.isAggregate() ? fe.getRecordDecl(fe.types.stripArrays(spec.type)) : nullptr;
    return record != nullptr && record->containsResources &&
           std::ranges::any_of(record->fields,
                               [&](const FieldDecl* field) { return containsOrderedView(fe, field->declarator); });
}

}  // namespace shadercook::hlsl
