// Type-checks subscripts, member accesses, swizzles, implicit conversions, and the modifiability of lvalues.
#include <algorithm>

#include "sema/sema.h"
#include "support/hash.h"

namespace shadercook::sema {

namespace {

// The exclusive bound for a constant index. A specialization constant size counts at its default value.
int64_t getIndexLimit(const TypeTable& types, Type type) {
    if (!type.isArray()) return types.getElementCount(type);
    const ArrayInfo info = types.getArrayInfo(type);
    if (info.size == ArraySize::Implicit) return limits::kMaxArrayLength;
    const bool isDeclared = info.specLength != nullptr && info.specLength->kind == ExprKind::Variable &&
                            info.specLength->variable->qualifiers.specId != kUnset;
    return info.size == ArraySize::Fixed || isDeclared ? info.length : INT64_MAX;
}

// Maps a letter to 4 * its set + its component index, or to -1.
constexpr auto kSwizzleLetters = [] {
    constexpr std::string_view kLetters = "xyzwrgbastpq";
    std::array<int8_t, 256> letters{};
    letters.fill(-1);
    for (size_t i = 0; i < kLetters.size(); ++i)
        letters[static_cast<unsigned char>(kLetters[i])] = static_cast<int8_t>(i);
    return letters;
}();

Expr* checkSwizzle(Sema& sema, Expr* base, const Token& name) {
    const std::string_view letters = sema.getSpelling(name.name);
    const int setCount = sema.rules.componentwiseOperators ? 2 : 3;
    const int set = kSwizzleLetters[static_cast<unsigned char>(letters[0])] / 4;
    std::array<uint8_t, 4> components{};
    const char* errorMessage = letters.size() > components.size() ? "a swizzle selects at most 4 components" : nullptr;
    for (size_t i = 0; i < letters.size() && errorMessage == nullptr; ++i) {
        const int code = kSwizzleLetters[static_cast<unsigned char>(letters[i])];
        components[i] = static_cast<uint8_t>(code % 4);
        if (code < 0 || code / 4 >= setCount) {
            errorMessage = "invalid swizzle component";
        } else if (code / 4 != set) {
            errorMessage = "a swizzle cannot mix component sets, such as xyzw and rgba";
        } else if (components[i] >= base->type.getRowCount()) {
            errorMessage = "swizzle component is out of range";
        }
    }
    if (errorMessage == nullptr) return sema.builder.createSwizzle(base, {components.data(), letters.size()});
    sema.diags.error(name.loc, "'{}' has no member '{}': {}", sema.getTypeName(base->type), letters, errorMessage);
    return sema.builder.createError();
}

bool hasRepeatedComponent(const Expr* lvalue) {
    if (lvalue->kind != ExprKind::Swizzle) return false;
    unsigned seenMask = 0;
    for (uint32_t i = 0; i < lvalue->type.getRowCount(); ++i) {
        const unsigned component = 1U << lvalue->swizzle.components[i];
        if ((seenMask & component) != 0) return true;
        seenMask |= component;
    }
    return false;
}

const char* getReadOnlyReason(const TypeTable& types, const Expr* lvalue) {
    if (lvalue->isConstantOrSpec()) return "it is a constant";
    if (!lvalue->isLvalue() || lvalue->flags.has(ExprFlag::NotAssignable)) return "it is not an lvalue";
    if (hasRepeatedComponent(lvalue)) return "its swizzle repeats a component";
    switch (getLvalueStorage(types, lvalue)) {
    case spv::StorageClassInput: return "it is an input";
    case spv::StorageClassUniform:
    case spv::StorageClassUniformConstant:
    case spv::StorageClassAtomicCounter:
    case spv::StorageClassPushConstant: return "it is a uniform";
    case spv::StorageClassShaderRecordBufferKHR: return "it is in the shader record";
    default: break;
    }
    const Variable* root = getRootVariable(lvalue);
    if (root != nullptr && root->flags.has(VariableFlag::Const)) return "it is const";
    // GLSL tolerates a store through a readonly buffer reference, and the qualifier of a variable describes its
    // referent.
    const spv::StorageClass storage = getLvalueStorage(types, lvalue);
    const bool isLocalReference = types.stripArrays(lvalue->type).isPointer() &&
                                  (storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate);
    if (storage == spv::StorageClassPhysicalStorageBuffer || isLocalReference) return nullptr;
    return getLvalueQualifiers(types, lvalue).has(Qualifier::ReadOnly) ? "it is read-only" : nullptr;
}

}  // namespace

// Records the highest index into an implicitly sized array, from which the linker sizes it.
void Sema::recordExtent(const Expr* array, std::optional<int64_t> index, SourceRange range) {
    Variable* variable = getRootVariable(array);
    if (variable == nullptr) return;
    const uint32_t member = array->kind == ExprKind::Member ? array->number : kUnset;
    List<ImplicitExtent>& extents = variable->implicitExtents;
    const uint32_t hash = mixHash(variable->id, uint64_t{member} << 32);
    uint32_t existing = extentIndex_.find(hash, [&](uint32_t i) {
        return extents_[i].variable == variable && extents[extents_[i].index].member == member;
    });
    if (existing == IndexSet::kNotFound) {
        existing = static_cast<uint32_t>(extents_.size());
        extentIndex_.insert(hash, existing);
        extents_.push(arena, {variable, static_cast<uint32_t>(extents.size())});
        extents.push(arena, {member});
    }
    ImplicitExtent& extent = extents[extents_[existing].index];
    if (extent.indexedAtRunTime && !index) return;
    if (!index || *index >= extent.length) extent.range = range;
    if (index) extent.length = std::max(extent.length, static_cast<uint32_t>(*index) + 1);
    extent.indexedAtRunTime = extent.indexedAtRunTime || !index;
}

Expr* Sema::checkIndex(Expr* base, Expr* index, SourceRange range) {
    builder.at(range);
    if (base->isError() || index->isError()) return builder.createError();
    if (!base->type.isArray() && !base->type.isVector() && !base->type.isMatrix() &&
        !types.hasExtendedComponents(base->type)) {
        diags.error(range, "'{}' cannot be indexed: it is not an array, vector or matrix", getTypeName(base->type));
        return builder.createError();
    }
    checkRvalueUse(index);
    if (rules.componentwiseOperators && index->type.isNumeric() && index->type.getComponentCount() == 1) {
        index = builder.reshape(
            index, index->type.hasIntegerComponents() ? getCanonicalScalar(index->type.getScalar()) : Scalar::U32);
    }
    if (!index->type.isScalar() || !index->type.hasIntegerComponents()) {
        diags.error(index->range, "an index must be an integer, not '{}'", getTypeName(index->type));
        return builder.createError();
    }
    // SPIR-V treats every index as signed.
    if (getBitWidth(index->type.getScalar()) < 32) index = builder.convert(index, Scalar::I32);

    const ArraySize size = base->type.isArray() ? types.getArrayInfo(base->type).size : ArraySize::Fixed;
    std::optional<int64_t> existing;
    if (index->isConstant()) {
        existing = constants.getInteger(index->constant);
        const int64_t limit = getIndexLimit(types, base->type);
        if (*existing < 0 || *existing >= limit) {
            diags.error(index->range, "index {} is out of range for '{}'", *existing, getTypeName(base->type));
            return builder.createError();
        }
    }
    if (size == ArraySize::Implicit) recordExtent(base, existing, range);
    return builder.createIndex(base, index);
}

Expr* Sema::checkMember(Expr* base, const Token& name) {
    builder.at({base->range.first, name.loc});
    if (base->isError()) return base;
    if (base->type.isScalarOrVector()) return checkSwizzle(*this, base, name);

    const std::span<const Member> members =
        base->type.isStruct() ? types.getMembers(base->type) : std::span<const Member>();
    if (const uint32_t index = members.empty() ? kUnset : types.findMember(base->type, name.name); index != kUnset) {
        return members[index].type.isError() ? builder.createError() : builder.createMember(base, index);
    }
    TypoCorrector corrector(getSpelling(name.name));
    for (const Member& member : members) corrector.addCandidate(getSpelling(member.name));
    diags.error(name.loc, "'{}' has no member '{}'{}", getTypeName(base->type), getSpelling(name.name),
                formatSuggestion(corrector));
    return builder.createError();
}

Expr* Sema::coerce(Expr* value, Type to, std::string_view usage) {
    if (value->isError() || to.isError()) return builder.createError();
    checkRvalueUse(value);
    if (value->type == to) return value;
    builder.at(value->range);
    if (getConversionCost(value->type, to) != kNoConversion) return convertImplicitly(value, to);
    diags.error(value->range, "cannot convert '{}' to '{}' {}", getTypeName(value->type), getTypeName(to), usage);
    return builder.createError();
}

Expr* Sema::coerceToCondition(Expr* value) {
    if (value->type.isNumeric() && value->type.getComponentCount() > 1) {
        diags.error(value->range, "a condition must be a scalar, not '{}'; use any() or all()",
                    getTypeName(value->type));
        return builder.createError();
    }
    return coerce(value, kBool, "in a condition");
}

bool Sema::requireWritable(Expr* lvalue) {
    if (lvalue->isError()) return false;
    Variable* root = getRootVariable(lvalue);
    const char* reason = getReadOnlyReason(types, lvalue);
    if (reason == nullptr) reason = getNotWritableReason(lvalue);
    if (reason == nullptr) {
        if (root != nullptr) root->flags.add(VariableFlag::Written);
        return true;
    }
    if (root == nullptr || root->name == Name::None || !lvalue->isLvalue()) {
        diags.error(lvalue->range, "expression of type '{}' cannot be written to: {}", getTypeName(lvalue->type),
                    reason);
    } else {
        diags.error(lvalue->range, "'{}' cannot be written to: {}", getSpelling(root->name), reason);
    }
    return false;
}

}  // namespace shadercook::sema
