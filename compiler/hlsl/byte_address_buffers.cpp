// The methods of byte-address buffers, which are arrays of 32-bit words that values are bitcast from and to.
#include "hlsl/calls.h"
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/object_types.h"

namespace shadercook::hlsl {

using sema::UnresolvedCall;

namespace {

constexpr Type kUint2 = Type::makeVector(Scalar::U32, 2);

// Splits a load or store of any type into accesses of 32-bit words.
class ByteAddressAccess {
public:
    ByteAddressAccess(FrontEnd& fe, Expr* buffer, Expr* address)
        : fe_(fe),
          build_(fe.builder),
          range_(build_.getRange()),
          words_(getBufferElements(fe, buffer)),
          address_(address),
          firstWord_(build_.evaluateOnce(shiftRight(address, build_.createUint(2)))) {}

    Expr* load(Type type, uint32_t offset, bool isColumnMajor) {
        if (type.isScalar()) return loadScalar(type, offset);
        if (type.isPointer())
            return build_.createInstruction(spv::OpConvertUToPtr, type, {loadScalar(Scalar::U64, offset)});
        if (type.isMatrix()) {
            return build_.generateComposite(type, [&](uint32_t row) {
                return build_.generateComposite(type.getColumnType(), [&](uint32_t column) {
                    return loadScalar(type.getScalar(),
                                      offset + getMatrixElementOffset(type, row, column, isColumnMajor));
                });
            });
        }
        return build_.generateComposite(type, [&](uint32_t i) {
            return load(fe_.types.getElementType(type, i), offset + getMemberOffset(type, i),
                        isMemberColumnMajor(type, i, isColumnMajor));
        });
    }

    void store(Expr* value, uint32_t offset, bool isColumnMajor) {
        const Type type = value->type;
        if (type.isScalar()) return storeScalar(value, offset);
        if (type.isPointer())
            return storeScalar(build_.createInstruction(spv::OpConvertPtrToU, Scalar::U64, {value}), offset);
        for (uint32_t i = 0; type.isMatrix() && i < type.getComponentCount(); ++i) {
            storeScalar(
                build_.extractComponent(value, i),
                offset + getMatrixElementOffset(type, i / type.getRowCount(), i % type.getRowCount(), isColumnMajor));
        }
        for (uint32_t i = 0; !type.isMatrix() && i < fe_.types.getElementCount(type); ++i) {
            store(build_.extractElement(value, i), offset + getMemberOffset(type, i),
                  isMemberColumnMajor(type, i, isColumnMajor));
        }
    }

    Expr* getWord(uint32_t offset) { return build_.createIndex(words_, addOffset(firstWord_, offset / 4)); }
    List<Expr*> stores;

private:
    Expr* addOffset(Expr* value, uint32_t amount) {
        return amount == 0 ? value : build_.createBinary(BinaryOp::Add, value, build_.createUint(amount));
    }
    Expr* shiftRight(Expr* value, Expr* count) { return build_.createBinary(BinaryOp::ShiftRight, value, count); }

    uint32_t getMemberOffset(Type type, uint32_t index) {
        if (!type.isStruct()) return index * getNaturalSize(fe_, fe_.types.getElementType(type));
        return fe_.types.getMembers(fe_.types.applyLayout(type, LayoutRule::DxStructured))[index].qualifiers.offset;
    }

    uint32_t getMatrixElementOffset(Type matrix, uint32_t row, uint32_t column, bool isColumnMajor) {
        const uint32_t index =
            isColumnMajor ? column * matrix.getColumnCount() + row : row * matrix.getRowCount() + column;
        return index * getNaturalSize(fe_, matrix.getScalar());
    }

    // HLSL's columns are SPIR-V's rows.
    bool isMemberColumnMajor(Type type, uint32_t index, bool inherited) const {
        return type.isStruct() ? fe_.types.getMembers(type)[index].qualifiers.flags.has(Qualifier::RowMajor)
                               : inherited;
    }

    // Returns the word that contains a 16-bit value, and the value's bit offset in it.
    std::pair<Expr*, Expr*> locateHalfWord(uint32_t offset) {
        Expr* address = build_.evaluateOnce(addOffset(address_, offset));
        Expr* shift =
            build_.createBinary(BinaryOp::ShiftLeft, build_.createBinary(BinaryOp::And, address, build_.createUint(2)),
                                build_.createUint(3));
        return {build_.createIndex(words_, shiftRight(address, build_.createUint(2))), build_.evaluateOnce(shift)};
    }

    Expr* loadScalar(Type type, uint32_t offset) {
        const uint32_t bits = getBitWidth(type.getScalar());
        if (type == kBool) return build_.convert(getWord(offset), Scalar::Bool);
        if (bits == 32) return build_.bitcast(getWord(offset), type);
        if (bits == 64) return build_.bitcast(build_.construct(kUint2, {getWord(offset), getWord(offset + 4)}), type);
        const auto [word, shift] = locateHalfWord(offset);
        return build_.bitcast(build_.convert(shiftRight(word, shift), Scalar::U16), type);
    }

    void storeScalar(Expr* value, uint32_t offset) {
        const uint32_t bits = getBitWidth(value->type.getScalar());
        if (bits == 64) return store(build_.evaluateOnce(build_.bitcast(value, kUint2)), offset, false);
        if (bits == 32) {
            Expr* word = value->type == kBool ? build_.convert(value, Scalar::U32) : build_.bitcast(value, kUint);
            return stores.push(fe_.arena, build_.createAssign(getWord(offset), word));
        }
        // Atomic, because another invocation may store to the other half of the word.
        const auto [word, shift] = locateHalfWord(offset);
        Expr* mask = build_.createUnary(UnaryOp::Not,
                                        build_.createBinary(BinaryOp::ShiftLeft, build_.createUint(0xFFFF), shift));
        Expr* half = build_.createBinary(BinaryOp::ShiftLeft,
                                         build_.convert(build_.bitcast(value, Scalar::U16), Scalar::U32), shift);
        stores.push(fe_.arena, callIntrinsic(fe_, "InterlockedAnd", {word, mask}, range_));
        stores.push(fe_.arena, callIntrinsic(fe_, "InterlockedOr", {word, half}, range_));
    }

    FrontEnd& fe_;
    Builder& build_;
    SourceRange range_;
    Expr* words_;
    Expr* address_;
    Expr* firstWord_;
};

// The type is uint3 for Load3, T for Load<T>, and the value's type for Store without a template argument.
Type getAccessedType(FrontEnd& fe, const UnresolvedCall& call, uint32_t words, TemplateArguments templateArguments) {
    Type type = Type::makeScalarOrVector(Scalar::U32, words == kUnset ? 1 : words);
    if (words == kUnset && call.arguments.size() == 2 && fe.getSpelling(call.name) == "Store" &&
        fe.getDialect().deducesByteStoreType) {
        type = resolveLiteralType(call.arguments[1]->type);
    }
    if (!templateArguments.empty()) type = templateArguments[0].type;
    if (templateArguments.size() > (words == kUnset ? 1 : 0) ||
        (!templateArguments.empty() && templateArguments[0].isValue) || containsResources(fe, type)) {
        return fe
            .reportError(call.range,
                         "only 'Load' and 'Store' accept a template argument, which must be one type without resources")
            ->type;
    }
    if (!checkSized(fe, type, call.range)) return kErrorType;
    checkFlattenedScalars(fe.types.getScalarCount(type), call.range);
    return type;
}

// Whether InterlockedMin and InterlockedMax compare as unsigned with this value. DXC converts any other to int.
bool selectsUnsignedComparison(const FrontEnd& fe, const Expr* value) {
    if (!value->type.isNumeric()) return true;
    if (value->type.getScalar() != Scalar::LiteralInt) return value->type.getScalar() == Scalar::U32;
    if (value->isConstant()) return fe.constants.getInteger(value->constant) >= 0;
    const bool isSelection = value->kind == ExprKind::Conditional || value->opcode == spv::OpSelect;
    return isSelection && selectsUnsignedComparison(fe, value->getOperand(1)) &&
           selectsUnsignedComparison(fe, value->getOperand(2));
}

Expr* callInterlocked(FrontEnd& fe, Expr* buffer, const UnresolvedCall& call) {
    std::string_view name = fe.getSpelling(call.name);
    if (name.ends_with("64")) {
        return fe.reportError(call.range,
                              "'{}' is not supported: a byte-address buffer has only 32-bit atomic operations", name);
    }
    if (call.arguments.empty() || !fe.builtins.exists(call.name)) return reportUnknownMethod(fe, buffer, call);
    const std::span<Expr*> arguments = fe.arena.copy(call.arguments);
    Expr* address = fe.coerce(arguments[0], kUint, "in an address");
    if (address->isError()) return address;
    arguments[0] = ByteAddressAccess(fe, buffer, address).getWord(0);
    if (arguments.size() > 1 && !selectsUnsignedComparison(fe, arguments[1])) {
        if (name == "InterlockedMin") name = "RWByteAddressBuffer::InterlockedMin";
        if (name == "InterlockedMax") name = "RWByteAddressBuffer::InterlockedMax";
    }
    return callIntrinsic(fe, name, Exprs(arguments), call.range);
}

}  // namespace

Expr* callByteBufferMethod(FrontEnd& fe, Expr* buffer, const UnresolvedCall& call,
                           TemplateArguments templateArguments) {
    Builder& build = fe.builder;
    const bool isWritable = fe.getRecordDecl(buffer->type)->kind == RecordKind::RWByteBuffer;
    const auto [name, words] = splitTrailingNumber(fe.getSpelling(call.name));
    if (name.starts_with("Interlocked") && isWritable) return callInterlocked(fe, buffer, call);
    if (name == "GetDimensions") {
        return callWithParameters(fe, call, {{kUint, ParameterMode::Out}}, [&](Exprs size) {
            Expr* count = build.convert(build.createArrayLength(getBufferElements(fe, buffer)), Scalar::U32);
            return build.createAssign(size[0], build.createBinary(BinaryOp::Multiply, count, build.createUint(4)));
        });
    }
    const bool hasValidCount = words == kUnset || (words >= 2 && words <= 4);
    if (!hasValidCount || (name != "Load" && (name != "Store" || !isWritable)))
        return reportUnknownMethod(fe, buffer, call);

    const Type type = getAccessedType(fe, call, words, templateArguments);
    if (type.isError()) return build.createError();
    const bool isColumnMajor = !fe.getHlslOptions().rowMajor;
    if (name == "Load") {
        return callWithParameters(fe, call, {{kUint}}, [&](Exprs address) {
            return build.makeRvalue(ByteAddressAccess(fe, buffer, address[0]).load(type, 0, isColumnMajor));
        });
    }
    return callWithParameters(fe, call, {{kUint}, {type}}, [&](Exprs arguments) {
        ByteAddressAccess access(fe, buffer, arguments[0]);
        access.store(arguments[1], 0, isColumnMajor);
        return build.createVoidSequence(access.stores.span());
    });
}

}  // namespace shadercook::hlsl
