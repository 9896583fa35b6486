#include "ir/stored_types.h"

namespace shadercook::ir {
namespace {

// The layout of data that HLSL accesses through a device address, outside any block.
LayoutRule getDeviceAddressLayout(const Options& options) {
    switch (options.hlsl.layout) {
    case BufferLayout::Default: return LayoutRule::RelaxedStd430;
    case BufferLayout::Gl: return LayoutRule::Std430;
    default: return LayoutRule::Scalar;
    }
}

}  // namespace

Type getStoredType(Context& context, Type type, spv::StorageClass storage, bool rowMajor) {
    TypeTable& types = context.types;
    const bool isAddressed = storage == spv::StorageClassPhysicalStorageBuffer;
    if (type.isArray() && types.getArrayInfo(type).stride != 0) return type;
    if (const Type element = type.isArray() ? types.stripArrays(type) : type; element.isStruct()) {
        const StructInfo& info = types.getStructInfo(element);
        if (info.isLaidOut) return type;
        const bool isInBuffer = storage != spv::StorageClassFunction && storage != spv::StorageClassPrivate;
        if (isInBuffer && info.layout != LayoutRule::None) return types.applyLayout(type, info.layout, rowMajor);
    }
    return isAddressed ? types.applyLayout(type, getDeviceAddressLayout(*context.options))
                       : types.getCanonicalType(type);
}

bool isRayQuery(const TypeTable& types, Type type) {
    return (type.isArray() ? types.stripArrays(type) : type).getKind() == TypeKind::RayQuery;
}

}  // namespace shadercook::ir
