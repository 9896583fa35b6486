// A stage's input and output variables. An entry point's parameters and result are flattened into a tree of varyings.
// Each leaf has a semantic, and becomes one global or a range of a built-in array.
#pragma once

#include "hlsl/keywords.h"
#include "hlsl/semantics.h"

namespace shadercook::hlsl {

// The direction and frequency of the varyings of one parameter or result.
struct InterfaceContext {
    bool isInput = true;
    uint32_t vertexCount = 0;     // The length of the outer array over vertices or primitives, or 0
    QualifierFlags qualifiers{};  // Patch, PerPrimitive, or PerVertex if GetAttributeAtVertex is used
    uint32_t stream = kUnset;
    bool allowsDuplicateSemantics = false;  // A patch-constant function may repeat the hull shader's semantics.
};

struct Varying {
    Type type{};
    std::span<Varying> parts{};  // Of a struct or an array of structs. The members from `semantic` on are for a leaf.
    InterfaceContext context{};
    SourceLoc loc = SourceLoc::None;
    std::string_view semantic{};
    uint32_t semanticIndex = 0;
    const SystemValue* systemValue = nullptr;
    Variable* variable = nullptr;
    uint32_t firstElement = 0;        // The leaf's offset in a built-in array
    Variable* base = nullptr;         // BaseVertex or BaseInstance, which is subtracted from the value
    Qualifiers distanceQualifiers{};  // Of a clip or cull distance, until its array is declared
};

// `vertex` is null unless the varying is arrayed over vertices. It and `value` may be evaluated more than once.
Expr* readVarying(FrontEnd& fe, const Varying& varying, Expr* vertex);
void writeVarying(FrontEnd& fe, const Varying& varying, Expr* vertex, Expr* value, List<Expr*>& steps);
// Stores one component of a vector, or one element of a built-in array. Each operand may be evaluated twice.
Expr* writeScalar(FrontEnd& fe, const Varying& leaf, Expr* vertex, Expr* index, Expr* value);
// Whether `varying` is a leaf whose variable has the declared type and needs no conversion.
bool isDirectlyAddressable(const FrontEnd& fe, const Varying& varying);

// The interface of one entry point. Declare every varying and call finish() before reading or writing any.
class StageInterface {
public:
    StageInterface(FrontEnd& fe, Stage stage) : fe_(fe), stage_(stage) {}

    // `type` is that of one vertex, without the outer array.
    Varying* declareVarying(const Declarator& declarator, Type type, const InterfaceContext& context);
    Varying* declareBuiltIn(spv::BuiltIn builtIn, Type type, const InterfaceContext& context, SourceLoc loc);
    // Adds the leaves of a varying that another StageInterface declared.
    void adoptVarying(Varying& varying);
    // Packs the clip and cull distances into their built-in arrays.
    void packDistances();
    // Assigns locations, and adds the variables to the unit and to `entry`.
    void finish(EntryPoint& entry);

    std::span<Varying* const> getLeaves() const { return leaves_.span(); }

private:
    // What a leaf inherits from its own declaration and the enclosing ones.
    struct InheritedDeclaration {
        const Declarator* declarator;
        QualifierFlags qualifiers;
        Modifiers modifiers;
        NumberedName* semantic;  // Its index advances with each leaf, as does `location`.
        uint32_t* location;
        bool isInArray;
        const InheritedDeclaration* outer;
    };

    void declarePart(Varying& varying, const Declarator& declarator, InheritedDeclaration outer);
    void declareLeaf(Varying& leaf, const InheritedDeclaration& inherited);
    const SystemValue* resolveSystemValue(const Varying& leaf, const Declarator& declarator);
    void applyAttributes(const InheritedDeclaration& inherited, bool isInput, Qualifiers& qualifiers);
    void makeBuiltIn(Varying& leaf, const InheritedDeclaration& inherited);
    void makeUserDefined(Varying& leaf, const InheritedDeclaration& inherited);
    Variable* getBuiltInVariable(spv::BuiltIn builtIn, Type type, const InterfaceContext& context,
                                 QualifierFlags qualifiers, Name name);
    Variable* createVariable(Name name, Type type, const InterfaceContext& context, QualifierFlags qualifiers);
    void checkUniqueSemantic(const Varying& leaf);
    void assignLocations(bool isInput);

    FrontEnd& fe_;
    Stage stage_;
    List<Varying*> leaves_;
    std::pair<size_t, size_t> tessFactorLeaves_;  // Index range in leaves_ of the parameter that has SV_TessFactor
};

}  // namespace shadercook::hlsl
