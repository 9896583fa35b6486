// Virtual lvalues, which are not one object in memory: bit fields, matrix swizzles and a mesh shader's outputs.
//
// The tree represents one as a Sequence that is flagged as an lvalue. Its operands are an index into the unit's
// VirtualLvalueTable and an expression that reads the value. FrontEnd::store() expands a store to it.
#pragma once

#include "hlsl/decl.h"

namespace shadercook::hlsl {

struct VirtualLvalue {
    enum class Kind : uint8_t { BitField, MatrixSwizzle, MeshOutput };

    Kind kind = Kind::BitField;
    Expr* operand = nullptr;  // The integer that holds the bits, the matrix, or the index of the vertex or primitive
    const FieldDecl* field = nullptr;
    const Varying* output = nullptr;
    std::array<uint8_t, 4> components{};
    uint32_t componentCount = 0;
};

class VirtualLvalueTable {
public:
    // Returns the node that represents `lvalue`, whose value `read` computes.
    Expr* add(Builder& build, const VirtualLvalue& lvalue, Expr* read);
    // `node` is a result of add().
    VirtualLvalue get(const ConstantPool& constants, const Expr* node) const;

private:
    List<VirtualLvalue> lvalues_;
};

// Like Builder::member(), but `object` may also be a mesh shader's output.
Expr* buildMemberAccess(FrontEnd& fe, Expr* object, uint32_t index);
// `object` has the type of the struct that declares `field`.
Expr* buildFieldAccess(FrontEnd& fe, Expr* object, const FieldDecl& field);
// The value of `container` with the bits of `field` replaced by `value`.
Expr* insertBitField(Builder& build, Expr* container, const FieldDecl& field, Expr* value);
// `name` is a swizzle such as _m00_m11 or _11_22.
Expr* buildMatrixSwizzle(FrontEnd& fe, Expr* matrix, const Token& name);
// The lvalue of `output` for the vertex or primitive `index`.
Expr* buildMeshOutputAccess(FrontEnd& fe, const Varying& output, Expr* index);

// `expr` without its access path: its member accesses, subscripts and swizzles.
Expr* getAccessRoot(Expr* expr);
// The last step of the access path of `expr`, applied to `base`. `subscript` maps its index.
Expr* rebuildAccess(Builder& build, Expr* base, const Expr* expr, FunctionRef<Expr*(Expr*)> subscript);
// The access path of `expr`, applied to `root`.
Expr* replaceAccessRoot(Builder& build, Expr* expr, Expr* root);
// Likewise, with each index mapped by `subscript`.
Expr* replaceAccessRoot(Builder& build, Expr* expr, Expr* root, FunctionRef<Expr*(Expr*)> subscript);
// Whether `expr` is an lvalue in memory, whose address can be taken.
bool isAddressable(Expr* expr);

}  // namespace shadercook::hlsl
