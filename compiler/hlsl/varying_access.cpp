// Reads and writes a stage's inputs and outputs, converting between their declared types and their variables' types.
#include "hlsl/conversions.h"
#include "hlsl/front_end.h"
#include "hlsl/stage_interface.h"

namespace shadercook::hlsl {

namespace {

// Under SPV_NV_mesh_shader, the indices of all primitives are one flat array.
bool isFlatIndexArray(const Varying& leaf) {
    return leaf.variable->qualifiers.builtIn == spv::BuiltInPrimitiveIndicesNV;
}

bool isBuiltInArray(const Varying& leaf) {
    return (leaf.systemValue != nullptr && leaf.systemValue->arrayLength != 0) || isFlatIndexArray(leaf);
}

bool flipsY(const FrontEnd& fe, const Varying& leaf) {
    return fe.getOptions().invertY && leaf.variable->qualifiers.builtIn == spv::BuiltInPosition &&
           fe.getOptions().stage != Stage::TessControl;
}

// The lvalue of a leaf. A PerVertexKHR input that is read without a vertex has its provoking vertex's value.
Expr* buildStorageAccess(Builder& build, const Varying& leaf, Expr* vertex) {
    Expr* aggregate = build.createVariableRef(leaf.variable);
    if (!leaf.variable->flags.has(VariableFlag::PerVertex)) return aggregate;
    return build.createIndex(aggregate, vertex != nullptr ? vertex : build.createInteger(0));
}

// The lvalue of one scalar of a leaf, in its vector or built-in array. `index` is an int.
Expr* buildElementAccess(Builder& build, const Varying& leaf, Expr* vertex, Expr* index) {
    if (!isFlatIndexArray(leaf)) {
        return build.createIndex(buildStorageAccess(build, leaf, vertex),
                                 build.createBinary(BinaryOp::Add, index, build.createInteger(leaf.firstElement)));
    }
    Expr* first = build.createBinary(BinaryOp::Multiply, vertex, build.createUint(leaf.type.getComponentCount()));
    return buildStorageAccess(build, leaf, build.createBinary(BinaryOp::Add, first, build.convert(index, Scalar::U32)));
}

Expr* mapComponent(Builder& build, Expr* vector, uint32_t index, FunctionRef<Expr*(Expr*)> change) {
    vector = build.evaluateOnce(vector);
    return build.generateComposite(vector->type, [&](uint32_t i) {
        return i == index ? change(build.extractElement(vector, i)) : build.extractElement(vector, i);
    });
}

}  // namespace

bool isDirectlyAddressable(const FrontEnd& fe, const Varying& varying) {
    return varying.variable != nullptr && !isBuiltInArray(varying) && !flipsY(fe, varying) &&
           fe.types.getElementType(varying.variable->type) == varying.type;
}

Expr* readVarying(FrontEnd& fe, const Varying& varying, Expr* vertex) {
    Builder& build = fe.builder;
    if (varying.variable == nullptr) {
        return build.generateComposite(varying.type,
                                       [&](uint32_t i) { return readVarying(fe, varying.parts[i], vertex); });
    }
    if (isBuiltInArray(varying)) {
        const std::span<Expr*> elements = fe.arena.allocateArray<Expr*>(fe.types.getScalarCount(varying.type));
        for (uint32_t i = 0; i < elements.size(); ++i)
            elements[i] = buildElementAccess(build, varying, vertex, build.createInteger(i));
        return assembleFrom(fe, varying.type, elements, varying.loc);
    }
    Expr* value = buildStorageAccess(build, varying, vertex);
    if (varying.base != nullptr) {
        value = build.createBinary(BinaryOp::Subtract, value,
                                   build.convert(build.createVariableRef(varying.base), Scalar::U32));
    }
    if (varying.variable->qualifiers.builtIn == spv::BuiltInFragCoord && fe.getHlslOptions().dxPositionW) {
        value = mapComponent(build, value, 3, [&](Expr* w) {
            return build.createBinary(BinaryOp::Divide, build.createNumber(kFloat, 1), w);
        });
    }
    // The components that the built-in lacks are zero.
    if (varying.type.isVector() && value->type.isVector() && varying.type.getRowCount() > value->type.getRowCount())
        return build.concatenate(varying.type, {value, build.createZero(varying.type.getScalar())});
    return castTo(fe, value, varying.type, varying.loc);
}

Expr* writeScalar(FrontEnd& fe, const Varying& leaf, Expr* vertex, Expr* index, Expr* value) {
    Builder& build = fe.builder;
    Expr* element = buildElementAccess(build, leaf, vertex, index);
    value = build.convert(value, element->type.getScalar());
    if (flipsY(fe, leaf)) {
        Expr* isY = build.createBinary(BinaryOp::Equal, index, build.createInteger(1));
        value = build.createSelect(isY, build.createUnary(UnaryOp::Negate, value), value);
    }
    return build.createAssign(element, value);
}

void writeVarying(FrontEnd& fe, const Varying& varying, Expr* vertex, Expr* value, List<Expr*>& steps) {
    Builder& build = fe.builder;
    for (uint32_t i = 0; i < varying.parts.size(); ++i)
        writeVarying(fe, varying.parts[i], vertex, build.extractElement(value, i), steps);
    if (varying.variable == nullptr || value->isError()) return;
    if (isBuiltInArray(varying)) {
        List<Expr*> elements;
        build.flatten(value, elements);
        for (uint32_t i = 0; i < elements.size(); ++i) {
            steps.push(fe.arena, writeScalar(fe, varying, vertex, build.createInteger(i), elements[i]));
        }
        return;
    }
    Expr* lvalue = buildStorageAccess(build, varying, vertex);
    value = castTo(fe, value, lvalue->type, varying.loc);
    if (value->isError()) return;
    if (flipsY(fe, varying))
        value = mapComponent(build, value, 1, [&](Expr* y) { return build.createUnary(UnaryOp::Negate, y); });
    steps.push(fe.arena, build.createAssign(lvalue, value));
}

}  // namespace shadercook::hlsl
