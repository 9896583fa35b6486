// The HLSL front end's declaration model: modifiers, attributes, declarators, scopes, struct and function declarations.
#pragma once

#include <algorithm>
#include <variant>

#include "sema/parser.h"

namespace shadercook::hlsl {

using sema::Symbol;
using sema::SymbolKind;

class FrontEnd;
struct AmbiguousLookup;
struct DependentBinding;
struct DependentType;
struct OverloadSet;
struct RecordDecl;
struct Resource;
struct TemplateDecl;
struct TemplateInstance;
struct UnevaluatedOperand;
struct Varying;

// clang-format off
enum class Modifier : uint8_t {
    Static, Const, Uniform, GroupShared, In, Out, Linear, Inline, Export, Typedef, Unsigned, Auto, Ignored,
    Point, Line, Triangle, LineAdj, TriangleAdj,
    Vertices, Indices, Primitives, Payload,
    // Implied by the name of a built-in type, and not recorded in its Type
    InputPatch, OutputPatch, RasterizerOrdered, ExplicitLayout,
};

enum class AttributeKind : uint8_t {
    Unknown,
    Unroll, Loop, Branch, Flatten, NoInline,
    Shader, NumThreads, FragmentMode, MaxVertexCount, Instance, Domain, Partitioning, OutputTopology,
    OutputControlPoints, PatchConstantFunc, PostDepthCoverage, IncludeHelperLanes, WaveSize, ExecutionMode,
    Location, Index, BuiltIn, Offset,
    Binding, CounterBinding, GlobalsBinding, PushConstant, ShaderRecord, ConstantId, InputAttachment, ImageFormat,
    CombinedImageSampler,
    Capability, Extension, ByReference, AsLiteral, BuiltInInput, BuiltInOutput, StorageClass, TypeDefinition,
    Instruction, Decorate, DecorateId,  // These take a number, then operands of any kind.
    Ignored, Unsupported,
};
// clang-format on

using Modifiers = Flags<Modifier>;

inline constexpr Modifiers kMeshOutputModifiers{Modifier::Vertices, Modifier::Indices, Modifier::Primitives};
inline constexpr Modifiers kPrimitiveModifiers{Modifier::Point, Modifier::Line, Modifier::Triangle, Modifier::LineAdj,
                                               Modifier::TriangleAdj};

struct Attribute {
    AttributeKind kind = AttributeKind::Unknown;
    SourceLoc loc = SourceLoc::None;
    std::string_view text{};  // The argument, if it is a string
    Exprs arguments{};
    std::array<uint32_t, 3> numbers{kUnset, kUnset, kUnset};  // The values of integer arguments
    std::string_view name{};
};

struct Attributes {
    List<Attribute> items{};

    const Attribute* find(AttributeKind kind) const {
        for (const Attribute& attribute : items) {
            if (attribute.kind == kind) return &attribute;
        }
        return nullptr;
    }
    bool has(AttributeKind kind) const { return find(kind) != nullptr; }
    uint32_t getNumber(AttributeKind kind, uint32_t fallback = kUnset) const {
        const Attribute* attribute = find(kind);
        return attribute != nullptr ? attribute->numbers[0] : fallback;
    }
};

struct Scope;

struct UsingDirective {
    Scope* nominated;
    const Token* declaredAt;
};

// A namespace, a struct, an enum or a template parameter list. Block scopes and globals are in sema::Scopes.
struct Scope {
    Scope* parent = nullptr;
    Name name = Name::None;   // The qualified name of a namespace
    uint32_t localDepth = 0;  // The number of block scopes that enclose it
    bool isInTemplate = false;
    RecordDecl* record = nullptr;
    List<Scope*> imports{};         // Scopes whose members count as its own, such as those of its bases
    List<Scope*> dependentBases{};  // Searched only by qualified lookup and member access
    List<UsingDirective> directives{};
    uint32_t lastSearchId = 0;  // Of the last lookup that visited it

    // Whether the definitions of its members are instantiated on use. Those of a local struct never are.
    bool defersDefinitions() const { return isInTemplate && localDepth == 0; }
};

// The result of parsing declaration specifiers.
struct TypeSpec {
    Type type{};
    Modifiers modifiers{};
    QualifierFlags qualifiers{};
    const Attributes* aliasAttributes = nullptr;
    bool isReference = false;  // Only decltype yields a reference, and only templates can observe it.
};

struct RegisterAssignment {
    char letter = 0;
    uint32_t number = kUnset;
    uint32_t space = kUnset;
};

// A declared name with its specifiers, attributes and annotations.
struct Declarator : TypeSpec {
    Attributes attributes{};
    Name name = Name::None;
    SourceLoc loc = SourceLoc::None;
    Scope* qualifier = nullptr;  // S, in S::name
    Name semantic = Name::None;
    RegisterAssignment registerAssignment{};
    uint32_t offset = kUnset;
    uint32_t bitWidth = kUnset;
};

// A type, a value or a template. It has the error type if it is invalid or not yet deduced.
struct TemplateArgument {
    Type type{};  // void for a template and for a dependent argument
    bool isValue = false;
    int64_t value = 0;
    QualifierFlags majorness{};
    bool isConst = false;
    bool isReference = false;
    TemplateDecl* templateDecl = nullptr;
    const DependentType* dependent = nullptr;

    bool operator==(const TemplateArgument& other) const {
        return isValue == other.isValue && (isValue ? value == other.value : type == other.type) &&
               majorness == other.majorness && isConst == other.isConst && isReference == other.isReference &&
               templateDecl == other.templateDecl && dependent == other.dependent;
    }
};
using TemplateArguments = std::span<const TemplateArgument>;

inline bool hasInvalidArgument(TemplateArguments arguments) {
    return std::ranges::any_of(arguments, &Type::isError, &TemplateArgument::type);
}

inline bool hasDependentArgument(TemplateArguments arguments) {
    return std::ranges::any_of(arguments, [](const auto& argument) { return argument.dependent != nullptr; });
}

// clang-format off
enum class RecordKind : uint8_t {
    User,
    // Each is a struct of a pointer to its block and, if it has a counter, a pointer to that.
    StructuredBuffer, RWStructuredBuffer, AppendBuffer, ConsumeBuffer, ByteBuffer, RWByteBuffer,
    // The block itself, whose members are those of its element.
    ConstantBuffer, TextureBuffer,
    PointerTarget,  // The block that a vk::BufferPointer points to
    IntegralConstant, Literal,  // Operands of a vk::SpirvType
    PointStream, LineStream, TriangleStream,
    MeshVertices, MeshIndices, MeshPrimitives,
    ResourceHeapEntry, SamplerHeapEntry,
};
// clang-format on

struct FieldDecl {
    Declarator declarator{};
    RecordDecl* owner = nullptr;
    uint32_t memberIndex = 0;
    uint32_t bitOffset = 0;

    bool isBitField() const { return declarator.bitWidth != kUnset; }
    bool isPadding() const { return isBitField() && declarator.name == Name::None; }
};

// The declaration of a struct type: a user-defined struct, or the representation of a built-in object.
struct RecordDecl {
    RecordKind kind = RecordKind::User;
    Type type{};
    Scope scope{};
    bool isDefinitionStarted = false;  // The parser has entered its body.
    bool isComplete = false;
    bool containsResources = false;
    bool hasZeroWidthBitFieldLast = false;  // The last field has zero width, so the next starts a new storage unit.
    uint32_t baseCount = 0;                 // The bases are its first fields.
    uint32_t nestingDepth = 0;              // The nesting depth of the structs that it contains
    uint64_t leafCount = 0;                 // The number of scalars and objects in its initializer list
    List<FieldDecl*> fields{};
    Symbol* injectedName = nullptr;        // The injected class name
    TemplateInstance* instance = nullptr;  // If it is a specialization of a struct template
    const Token* deferredBody = nullptr;   // Of a member struct of a template, until it is instantiated
    bool rowMajor = false;                 // The state of #pragma pack_matrix at `deferredBody`
    TemplateArguments arguments{};         // The first of a built-in object is its element type.
    Function* appendFunction = nullptr;    // Append() and RestartStrip() of a geometry stream
    Function* restartStripFunction = nullptr;
    Varying* outputs = nullptr;  // The stage outputs of a mesh output array

    Type getElementType() const { return arguments[0].type; }
    bool isDefined() const { return isDefinitionStarted || isComplete; }
    bool isInstantiationPending() const { return !isDefined() && (instance != nullptr || deferredBody != nullptr); }
    bool isBuffer() const { return kind >= RecordKind::StructuredBuffer && kind <= RecordKind::RWByteBuffer; }
    bool isBlock() const { return kind == RecordKind::ConstantBuffer || kind == RecordKind::TextureBuffer; }
    bool isStream() const { return kind >= RecordKind::PointStream && kind <= RecordKind::TriangleStream; }
    bool isMeshOutput() const { return kind >= RecordKind::MeshVertices && kind <= RecordKind::MeshPrimitives; }
};

struct ParameterDecl : Declarator {
    const Token* deferredDefault = nullptr;  // The default argument, until it is parsed
    Scope* defaultScope = nullptr;           // In which `deferredDefault` is parsed
    Variable* variable = nullptr;            // A global, for the payload or hit attributes of an entry point

    bool hasDefaultArgument() const { return deferredDefault != nullptr || variable->initializer != nullptr; }
};

// The declaration of a function, as Function::frontEndData.
struct FunctionDecl {
    Declarator declarator{};
    std::span<ParameterDecl> parameters{};  // Without `this`
    RecordDecl* owner = nullptr;            // If it has a `this`
    Scope* scope = nullptr;                 // The scope in which `body` is parsed
    const Token* body = nullptr;            // The opening brace, until the body is parsed
    const Token* declaredAt = nullptr;      // Null for a member, which is visible in its whole struct
    TemplateInstance* instance = nullptr;   // If it is a specialization of a function template
    bool isExplicitSpecialization = false;
    bool isDefinitionRequested = false;
    bool hasPendingTypes = false;  // A parameter or the result has a type that may not be instantiated yet.
    bool usesOrderedViews = false;
};

inline FunctionDecl& getFunctionDecl(const Function* function) { return *function->frontEndData; }

// The declaration of a symbol. SymbolKind::Type has a TypeSpec, and Functions may have an OverloadSet. A Variable that
// is an enumerator or a template value parameter has its value. The rest are for SymbolKind::Other.
struct SymbolData {
    std::variant<TypeSpec*, OverloadSet*, Expr*, Scope*, TemplateDecl*, FieldDecl*, Resource*, AmbiguousLookup*,
                 DependentBinding*>
        declaration;
};

// Null if `symbol` is null or declares something else. The Scope is that of a namespace.
template <class T> T* getDeclaration(const Symbol* symbol) {
    if (symbol == nullptr || symbol->frontEndData == nullptr) return nullptr;
    T* const* declaration = std::get_if<T*>(&symbol->frontEndData->declaration);
    return declaration != nullptr ? *declaration : nullptr;
}

// Assigns `value` to `variable`, and restores the old value on destruction.
template <class T> class SaveAndRestore {
public:
    SaveAndRestore(T& variable, std::type_identity_t<T> value)
        : variable_(variable), saved_(std::exchange(variable, value)) {}
    SaveAndRestore(const SaveAndRestore&) = delete;
    SaveAndRestore& operator=(const SaveAndRestore&) = delete;
    ~SaveAndRestore() { variable_ = saved_; }

private:
    T& variable_;
    T saved_;
};

}  // namespace shadercook::hlsl
