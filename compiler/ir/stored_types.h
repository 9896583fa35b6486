// Maps a type to its in-memory representation in a storage class.
#pragma once

#include "tree/context.h"

namespace shadercook::ir {

// Explicitly laid out in buffers, and canonical elsewhere. A type that already has a layout is unchanged.
Type getStoredType(Context& context, Type type, spv::StorageClass storage, bool rowMajor = false);

bool isRayQuery(const TypeTable& types, Type type);  // Or an array of them

}  // namespace shadercook::ir
