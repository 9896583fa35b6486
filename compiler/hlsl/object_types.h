// The types of HLSL's built-in objects: buffers, images, streams and pointers.
//
// A buffer is a struct of a pointer to its block and an optional pointer to its counter, so that it can be stored,
// passed and returned like any value. Where an expression names a global directly, the struct is folded away at once.
#pragma once

#include <optional>

#include "hlsl/keywords.h"

namespace shadercook::hlsl {

// Interns the object types of one unit. A function with a `range` reports invalid arguments and returns the error type.
class ObjectTypes {
public:
    explicit ObjectTypes(FrontEnd& fe) : fe_(fe) {}

    void beginUnit() { unit_ = {}; }

    Type getObjectType(RecordKind kind, const TemplateArgument& actual, SourceRange range);
    // A block with the members of the struct `element`, which the front end treats as a ConstantBuffer of it.
    Type getBlockType(Type element, RecordKind kind, LayoutRule layout);
    // An `alignment` of 0 means that of `pointee`.
    Type getBufferPointerType(Type pointee, int64_t alignment, SourceRange range);
    // An empty struct that only carries its template arguments: vk::integral_constant or vk::Literal.
    Type getMarkerType(RecordKind kind, TemplateArguments arguments);
    // RayDesc or BuiltInTriangleIntersectionAttributes.
    Type getPredeclaredStruct(Keyword which);

    // vk::ext_type<id>, or the error type if no vk::ext_type_def has defined it yet.
    Type findDefinedType(int64_t id) const;
    void addDefinedType(int64_t id, Type type);

private:
    struct DefinedType {
        int64_t id;
        Type type;
    };

    struct UnitTypes {
        List<RecordDecl*> records{};
        List<DefinedType> definedTypes{};
        Type rayDesc{};
        Type triangleAttributes{};
        Type counterPointer{};
        std::optional<bool> usesCounters{};
    };

    bool usesCounters();
    StructInfo makeBufferStruct(RecordKind kind, Name name, const TemplateArgument& element);
    RecordDecl* findRecord(RecordKind kind, TemplateArguments arguments) const;
    RecordDecl* addRecord(RecordKind kind, TemplateArguments arguments);

    FrontEnd& fe_;
    UnitTypes unit_;
};

// The image described by `info` whose texels have the type `element`.
Type getImageType(FrontEnd& fe, ImageInfo info, Type element, SourceRange range);
// Applies [[vk::image_format]] to an image or an array of images.
Type applyImageFormat(FrontEnd& fe, Type type, const Attribute& format, SourceRange range);

LayoutRule getLayoutRule(const FrontEnd& fe, RecordKind kind);
// Reports a column-major matrix of integers or bools in `type`, which is stored in a buffer. SPIR-V represents such a
// matrix as an array of its rows, which cannot have another order.
void checkMatrixOrder(FrontEnd& fe, Type type, QualifierFlags majorness, SourceRange range);

// Whether `type` contains a texture, sampler or buffer, at any depth.
bool containsResources(const FrontEnd& fe, Type type);
bool isArrayOfArrays(const FrontEnd& fe, Type type);
// Converts an array of resources that was declared without a size to a runtime array.
Type makeRuntimeArray(FrontEnd& fe, Type type);
// The type of a local or parameter that is declared as `type`: a ConstantBuffer<T> becomes a T.
Type getValueType(FrontEnd& fe, Type type);

// Replaces a literal scalar kind with int or float.
constexpr Type resolveLiteralType(Type type) {
    return type.isNumeric() && isLiteral(type.getScalar()) ? type.withScalar(getCanonicalScalar(type.getScalar()))
                                                           : type;
}

}  // namespace shadercook::hlsl
