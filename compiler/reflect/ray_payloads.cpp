#include "reflect/ray_payloads.h"

#include <string_view>

#include "support/text.h"

namespace shadercook {

namespace {

// Returns an empty string for other storage classes.
std::string_view getPayloadKindName(spv::StorageClass storage) {
    switch (storage) {
    case spv::StorageClassRayPayloadKHR: return "out-payload";
    case spv::StorageClassIncomingRayPayloadKHR: return "in-payload";
    case spv::StorageClassCallableDataKHR: return "out-callable";
    case spv::StorageClassIncomingCallableDataKHR: return "in-callable";
    default: return {};
    }
}

// Lists the leaf types of `type`, independently of the source language, of names and of struct nesting.
void appendTypeSignature(const TypeTable& types, Type type, std::string& signature) {
    if (type.isStruct()) {
        for (const Member& member : types.getMembers(type)) appendTypeSignature(types, member.type, signature);
        return;
    }
    if (!signature.empty() && signature.back() != '{') signature += ", ";
    if (type.isArray()) {
        signature += '{';
        appendTypeSignature(types, types.getElementType(type), signature);
        appendText(signature, "}}[{}]", types.getElementCount(type));
    } else if (!type.isNumeric()) {
        signature += type.isPointer() ? "pointer" : "opaque";
    } else if (type.hasBoolComponents()) {
        appendText(signature, "bool");
    } else {
        const Scalar scalar = getCanonicalScalar(type.getScalar());
        appendText(signature, "{}{}", isFloat(scalar) ? 'f' : isSigned(scalar) ? 'i' : 'u', getBitWidth(scalar));
    }
    if (type.isNumeric() && type.getColumnCount() > 1) appendText(signature, "x{}", type.getColumnCount());
    if (type.isNumeric() && type.getComponentCount() > 1) appendText(signature, "x{}", type.getRowCount());
}

}  // namespace

bool isRayPayload(const Variable& variable) { return !getPayloadKindName(variable.storage).empty(); }

std::string formatRayPayload(const Context& context, const Variable& variable, bool isUsed,
                             const SourceLocation& declaration) {
    const Name structName = variable.type.isStruct() ? context.types.getStructInfo(variable.type).name : Name::None;
    std::string signature;
    appendTypeSignature(context.types, variable.type, signature);
    return formatText("\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}", getPayloadKindName(variable.storage), isUsed ? 1 : 0,
                      context.names[variable.name == Name::None ? structName : variable.name],
                      context.names[structName], signature, declaration.line, declaration.column, declaration.file);
}

}  // namespace shadercook
