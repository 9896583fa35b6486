// Simplifies composites. A vector is analyzed lane by lane, and emitted as one shuffle, insert or construct.
#include <algorithm>

#include "optimize/simplifier.h"

namespace shadercook::optimize {

using ir::Inst;
using ir::Value;

namespace {

constexpr uint32_t kMaxLookBack = 8;

bool isConstantOrUndefined(Value scalar) { return scalar.isConstant() || scalar.isUndefined(); }

}  // namespace

Simplifier::Lane Simplifier::getScalarLane(Value scalar) const {
    if (module_.getOpcode(scalar) == spv::OpCompositeExtract && module_.getType(module_[scalar][0]).isVector()) {
        return {scalar, module_[scalar][0], module_[scalar][1].index()};
    }
    return {scalar};
}

Simplifier::Lane Simplifier::getLane(Value vector, uint32_t index) {
    for (uint32_t step = 0; step < kMaxLookBack; ++step) {
        if (vector.isConstant()) return {constants_.getElement(vector.constant(), index)};
        if (vector.isUndefined()) return {Value::undefined(module_.getType(vector).getScalar())};
        const Opcode op = module_.getOpcode(vector);
        if (op != spv::OpCompositeInsert && op != spv::OpVectorShuffle && op != spv::OpCompositeConstruct) break;
        const Inst& inst = module_[vector];
        if (op == spv::OpCompositeInsert) {
            if (inst[2].index() == index) return getScalarLane(inst[0]);
            vector = inst[1];
            continue;
        }
        // Shuffle and construct both index the concatenated components of their operands.
        if (op == spv::OpVectorShuffle) index = inst[2 + index].index();
        const Value* part = inst.args;
        for (; index >= module_.getType(*part).getRowCount(); ++part) index -= module_.getType(*part).getRowCount();
        if (module_.getType(*part).isScalar()) return getScalarLane(*part);
        vector = *part;
    }
    return {{}, vector, index};
}

// Returns none if more than one instruction is needed.
Value Simplifier::tryBuildVector(Type type, Lanes lanes, InstFlags flags) {
    if (std::all_of(lanes.begin(), lanes.end(), [](const Lane& lane) { return lane.scalar.isUndefined(); })) {
        return Value::undefined(type);
    }
    const Value shuffled = tryBuildShuffle(type, lanes, flags);
    if (shuffled) return shuffled;
    const Value inserted = tryBuildInsert(type, lanes, flags);
    return inserted ? inserted : tryBuildConstruct(type, lanes, flags);
}

// Applies if all lanes but one come from one vector, at their own indices.
Value Simplifier::tryBuildInsert(Type type, Lanes lanes, InstFlags flags) {
    const auto isScalarLane = [](const Lane& lane) { return !lane.vector; };
    const auto index = static_cast<uint32_t>(std::find_if(lanes.begin(), lanes.end(), isScalarLane) - lanes.begin());
    const Value vector = lanes[index == 0 ? 1 : 0].vector;
    if (index == lanes.size() || !vector || module_.getType(vector) != type) return {};
    for (uint32_t i = 0; i < lanes.size(); ++i) {
        if (i != index && (lanes[i].vector != vector || lanes[i].index != i)) return {};
    }
    return numberValue(spv::OpCompositeInsert, type, {lanes[index].scalar, vector, Value::literal(index)}, flags);
}

Value Simplifier::tryBuildShuffle(Type type, Lanes lanes, InstFlags flags) {
    std::array<uint64_t, 4> components{};
    std::array<Value, 6> operands{};  // The two vectors come first.
    bool hasConstants = false;
    bool isIdentity = true;
    for (uint32_t i = 0; i < lanes.size(); ++i) {
        const Lane& lane = lanes[i];
        if (lane.scalar.isConstant()) components[i] = constants_.getComponents(lane.scalar.constant())[0];
        hasConstants |= lane.scalar.isConstant();
        if (isConstantOrUndefined(lane.scalar)) continue;
        Value& source = !operands[0] || operands[0] == lane.vector ? operands[0] : operands[1];
        if (!lane.vector || (source && source != lane.vector)) return {};
        source = lane.vector;
        isIdentity &= lane.index == i;
    }
    if (hasConstants && operands[1]) return {};
    if (hasConstants) operands[1] = constants_.getNumeric(type, std::span(components).first(lanes.size()));
    if (!operands[0]) return operands[1];
    const Type firstType = module_.getType(operands[0]);
    if (!operands[1] && isIdentity && firstType == type) return operands[0];
    if (!operands[1]) operands[1] = operands[0];
    for (uint32_t i = 0; i < lanes.size(); ++i) {
        const Lane& lane = lanes[i];
        const uint32_t secondIndex = firstType.getRowCount() + (lane.vector ? lane.index : i);
        operands[2 + i] = Value::literal(lane.scalar.isUndefined()    ? 0
                                         : lane.vector == operands[0] ? lane.index
                                                                      : secondIndex);
    }
    return numberValue(spv::OpVectorShuffle, type, std::span(operands).first(2 + lanes.size()), flags);
}

Value Simplifier::tryBuildConstruct(Type type, Lanes lanes, InstFlags flags) {
    std::array<Value, 4> parts{};
    size_t count = 0;
    for (size_t index = 0; index < lanes.size(); ++count) {
        const Value vector = lanes[index].vector;
        const uint32_t size = vector ? module_.getType(vector).getRowCount() : 0;
        uint32_t run = 0;
        while (run < size && index + run < lanes.size() && lanes[index + run].vector == vector &&
               lanes[index + run].index == run)
            ++run;
        const bool isWhole = size != 0 && run == size;
        parts[count] = isWhole ? vector : lanes[index].scalar;
        if (!parts[count]) return {};
        index += isWhole ? size : 1;
    }
    return numberValue(spv::OpCompositeConstruct, type, std::span(parts).first(count), flags);
}

Value Simplifier::buildShuffle(Type type, Values operands, InstFlags flags) {
    std::array<Lane, 4> lanes;
    const uint32_t firstSize = module_.getType(operands[0]).getRowCount();
    for (uint32_t i = 0; i < type.getRowCount(); ++i) {
        const uint32_t index = operands[2 + i].index();
        lanes[i] = index < firstSize ? getLane(operands[0], index) : getLane(operands[1], index - firstSize);
    }
    const Value vector = tryBuildVector(type, std::span(lanes).first(type.getRowCount()), flags);
    return vector ? vector : numberValue(spv::OpVectorShuffle, type, operands, flags);
}

Value Simplifier::buildExtract(Value composite, uint32_t index, InstFlags flags) {
    const Type type = module_.getType(composite);
    const bool isOutOfRange = index >= types_.getElementCount(type);
    const Type partType = types_.getElementType(type, isOutOfRange ? 0 : index);
    if (composite.isUndefined() || isOutOfRange) return Value::undefined(partType);
    if (composite.isConstant()) return constants_.getElement(composite.constant(), index);
    if (type.isVector()) {
        const Lane lane = getLane(composite, index);
        if (lane.scalar) return lane.scalar;
        return numberValue(spv::OpCompositeExtract, partType, {lane.vector, Value::literal(lane.index)}, flags);
    }
    const Opcode op = module_.getOpcode(composite);
    if (op == spv::OpCompositeConstruct) return module_[composite][index % module_[composite].count];
    if (op == ir::kRelayout) return buildRelayout(buildExtract(module_[composite][0], index, flags), partType);
    if (op == ir::kNonUniform) return buildOperation(op, partType, {buildExtract(module_[composite][0], index, flags)});
    Value source = composite;
    for (uint32_t step = 0; step < kMaxLookBack && module_.getOpcode(source) == spv::OpCompositeInsert; ++step) {
        const Inst& inst = module_[source];
        if (inst.count != 3) break;
        if (inst[2].index() == index) return inst[0];
        source = inst[1];
    }
    if (!source.isInst() && source != composite) return buildExtract(source, index, flags);
    if (op == spv::OpLoad && type.isAggregate() && isReadOnly(module_[composite][0])) {
        const TypeProperties contents = types_.getProperties(type);
        if (contents.has(TypeProperty::Opaque) || (splitsLoads_ && contents.has(TypeProperty::Array))) {
            return loadReadOnly(buildAccessChain(module_[composite][0], {getIntConstant(index)}), flags);
        }
    }
    return numberValue(spv::OpCompositeExtract, partType, {source, Value::literal(index)}, flags);
}

Value Simplifier::selectResource(Values elements, Value index) {
    if (!elements[0].isInst()) return {};
    const Inst first = module_[elements[0]];
    const auto isCompatible = [&](Value each) {
        return module_.getOpcode(each) == first.op && module_[each].count == first.count;
    };
    if (!std::ranges::all_of(elements, isCompatible)) return {};
    if (first.op == spv::OpAccessChain) {
        if (!module_.getPointerInfo(first[0]).pointee.isArray()) return {};
        for (uint32_t i = 0; i < elements.size(); ++i) {
            if (first.count != 2 || module_[elements[i]][0] != first[0] || module_[elements[i]][1] != getIntConstant(i))
                return {};
        }
        return buildAccessChain(first[0], {index});
    }
    const bool isLoad = first.op == spv::OpLoad && isReadOnly(first[0]);
    if (!isLoad && first.op != spv::OpCompositeConstruct) return {};
    const std::span<Value> parts = arena_.allocateArray<Value>(first.count);
    const std::span<Value> column = arena_.allocateArray<Value>(elements.size());
    for (uint32_t operand = 0; operand < first.count; ++operand) {
        std::ranges::transform(elements, column.begin(), [&](Value each) { return module_[each][operand]; });
        parts[operand] = selectResource(column, index);
        if (!parts[operand]) return {};
    }
    return isLoad ? loadReadOnly(parts[0]) : buildConstruct(first.type, parts);
}

Value Simplifier::buildInsert(Value part, Value composite, uint32_t index, InstFlags flags) {
    const Type type = module_.getType(composite);
    const uint32_t count = types_.getElementCount(type);
    if (index >= count) return composite;
    if (type.isVector()) {
        std::array<Lane, 4> lanes;
        for (uint32_t i = 0; i < count; ++i) lanes[i] = i == index ? getScalarLane(part) : getLane(composite, i);
        if (const Value vector = tryBuildVector(type, std::span(lanes).first(count), flags)) return vector;
    } else if (type.isMatrix() &&
               (isConstantOrUndefined(composite) || module_.getOpcode(composite) == spv::OpCompositeConstruct)) {
        std::array<Value, 4> columns;
        for (uint32_t i = 0; i < count; ++i) columns[i] = i == index ? part : buildExtract(composite, i);
        return buildConstruct(type, std::span(columns).first(count), flags);
    }
    const bool overwrites = module_.getOpcode(composite) == spv::OpCompositeInsert && module_[composite].count == 3 &&
                            module_[composite][2].index() == index;
    if (overwrites) composite = module_[composite][1];
    return numberValue(spv::OpCompositeInsert, type, {part, composite, Value::literal(index)}, flags);
}

// Returns the composite from which `parts` were all extracted in order, or none.
Value Simplifier::findExtractSource(Type type, Values parts) {
    Value whole;
    for (uint32_t i = 0; i < parts.size(); ++i) {
        const Value part = module_.getOpcode(parts[i]) == ir::kRelayout ? module_[parts[i]][0] : parts[i];
        if (module_.getOpcode(part) != spv::OpCompositeExtract) return {};
        const Inst& inst = module_[part];
        if (inst[1].index() != i || (i != 0 && inst[0] != whole)) return {};
        whole = inst[0];
    }
    const Type wholeType = module_.getType(whole);
    const bool isCompatible = wholeType.getKind() == type.getKind() &&
                              types_.getElementCount(wholeType) == parts.size() &&
                              (wholeType == type || !types_.getProperties(wholeType).has(TypeProperty::Specialized));
    return isCompatible ? buildRelayout(whole, type) : Value();
}

Value Simplifier::buildConstruct(Type type, Values parts, InstFlags flags) {
    if (type.isVector()) {
        std::array<Lane, 4> lanes;
        size_t count = 0;
        for (const Value part : parts) {
            const uint32_t size = module_.getType(part).getRowCount();
            for (uint32_t i = 0; i < size; ++i) lanes[count++] = size == 1 ? getScalarLane(part) : getLane(part, i);
        }
        if (const Value vector = tryBuildVector(type, std::span(lanes).first(count), flags)) return vector;
    } else if (std::all_of(parts.begin(), parts.end(), [](Value part) { return part.isUndefined(); })) {
        return Value::undefined(type);
    } else if (std::all_of(parts.begin(), parts.end(), [](Value part) { return part.isConstant(); })) {
        const std::span<ConstId> ids = arena_.allocateArray<ConstId>(parts.size());
        std::transform(parts.begin(), parts.end(), ids.begin(), [](Value part) { return part.constant(); });
        return constants_.getComposite(type, ids);
    } else if (const Value whole = findExtractSource(type, parts)) {
        return whole;
    }
    return numberValue(spv::OpCompositeConstruct, type, parts, flags);
}

Value Simplifier::buildRelayout(Value value, Type type) {
    const Type from = module_.getType(value);
    // A pointer or an image keeps the type of its resource.
    if (from == type || from.isPointer() || from.isImage()) return value;
    if (value.isUndefined()) return Value::undefined(type);
    if (value.isConstant() && from.getKind() == type.getKind() && from.isNumeric())
        return constants_.convert(value.constant(), type);
    const Opcode op = module_.getOpcode(value);
    // uint to bool and back is not an identity.
    const bool losesBits =
        types_.getProperties(from).has(TypeProperty::Bool) && !types_.getProperties(type).has(TypeProperty::Bool);
    if (op == ir::kRelayout && !losesBits) return buildRelayout(module_[value][0], type);
    if (!type.isScalarOrVector() && (op == spv::OpCompositeConstruct || value.isConstant())) {
        if (value.isConstant() && constants_.isZero(value.constant())) return constants_.getZero(type);
        const std::span<Value> parts = arena_.allocateArray<Value>(types_.getElementCount(type));
        for (uint32_t i = 0; i < parts.size(); ++i)
            parts[i] = buildRelayout(buildExtract(value, i), types_.getElementType(type, i));
        return value.isConstant() ? buildConstruct(type, parts) : numberValue(op, type, parts, {});
    }
    return numberValue(ir::kRelayout, type, {value}, {});
}

}  // namespace shadercook::optimize
