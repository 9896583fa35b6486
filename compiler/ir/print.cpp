#include "ir/print.h"

#include "support/text.h"

namespace shadercook::ir {
namespace {

class Printer {
public:
    explicit Printer(const Module& module) : module_(module), context_(*module.context) {}

    std::string run() {
        for (uint32_t index = 0; index < module_.specs.size(); ++index) {
            printInst({ValueKind::SpecConstant, index}, module_.specs[index].inst);
        }
        for (const Function& function : module_.functions) printFunction(function);
        return std::move(text_);
    }

private:
    void printFunction(const Function& function) {
        appendText(text_, "function {}: {}\n", context_.names[function.source->name], formatType(function.result));
        size_t depth = 1;
        for (uint32_t index = function.firstInst; index < function.endInst; ++index) {
            const Inst& inst = module_.insts[index];
            if (inst.op == kEnd) --depth;
            text_.append(2 * (isMarker(inst.op) && inst.op != kEnd ? depth - 1 : depth), ' ');
            printInst(Value::inst(index), inst);
            if (opensConstruct(inst.op)) ++depth;
        }
    }

    void printInst(Value result, const Inst& inst) {
        const bool isControl = opensConstruct(inst.op) || isJump(inst.op);
        if (!inst.type.isVoid() || isControl) printValue(result);
        if (!inst.type.isVoid()) appendText(text_, ": {}", formatType(inst.type));
        if (!inst.type.isVoid() || isControl) text_ += " = ";
        text_ += getOpcodeInfo(inst.op).name;
        size_t first = opensConstruct(inst.op) ? size_t{Inst::kSelector} : 0;
        if (isMarker(inst.op)) first = inst.count;
        if (inst.op == spv::OpFunctionCall) {
            appendText(text_, " {}", context_.names[module_.functions[inst[first++].index()].source->name]);
        } else if (inst.op == kString) {
            appendText(text_, " \"{}\"", context_.names[static_cast<Name>(inst[first++].index())]);
        }
        for (const Value operand : inst.operands().subspan(first)) {
            text_ += ' ';
            printValue(operand);
        }
        if (inst.flags.has(InstFlag::Relaxed)) text_ += " relaxed";
        if (inst.flags.has(InstFlag::Precise)) text_ += " precise";
        text_ += '\n';
    }

    void printValue(Value value) {
        switch (value.kind()) {
        case ValueKind::Constant: return printConstant(value.constant());
        case ValueKind::SpecConstant: return printNamed("spec.", module_.specs[value.index()].source, value);
        case ValueKind::Global: return printNamed("@", module_.globals[value.index()].source, value);
        case ValueKind::Local: return printNamed("$", module_.locals[value.index()].source, value);
        case ValueKind::Inst: return appendText(text_, "%{}", value.index());
        case ValueKind::Literal: return appendText(text_, "#{}", value.index());
        default: text_ += "undefined";
        }
    }

    void printNamed(std::string_view sigil, const Variable* source, Value value) {
        text_ += sigil;
        if (source == nullptr || source->name == Name::None) return appendText(text_, "{}", value.index());
        text_ += context_.names[source->name];
    }

    void printConstant(ConstId constant) {
        const Type type = context_.constants.getType(constant);
        if (!type.isNumeric()) return appendText(text_, "{}{{...}}", formatType(type));
        std::string_view separator = type.isScalar() ? "" : "(";
        for (const uint64_t bits : context_.constants.getComponents(constant)) {
            text_ += std::exchange(separator, ", ");
            if (type.hasFloatComponents()) {
                appendText(text_, "{}", toDouble(type.getScalar(), bits));
            } else {
                appendText(text_, "{}", toInteger(type.getScalar(), bits));
            }
        }
        if (!type.isScalar()) text_ += ')';
    }

    std::string formatType(Type type) const {
        if (type.isPointer()) return formatType(context_.types.getPointerInfo(type).pointee) + "*";
        return context_.types.getName(type, Language::Glsl);
    }

    const Module& module_;
    const Context& context_;
    std::string text_;
};

}  // namespace

std::string printModule(const Module& module) { return Printer(module).run(); }

}  // namespace shadercook::ir
