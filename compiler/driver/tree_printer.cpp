#include "driver/tree_printer.h"

#include <algorithm>

#include "ir/opcodes.h"

namespace shadercook {

namespace {

struct Enumerant {
    uint32_t value;
    char name[32];
};

// clang-format off
#define STORAGE(name) {spv::StorageClass##name, #name}
constexpr Enumerant kStorageClasses[] = {
    STORAGE(UniformConstant), STORAGE(Input), STORAGE(Uniform), STORAGE(Output), STORAGE(Workgroup), STORAGE(Private),
    STORAGE(PushConstant), STORAGE(AtomicCounter), STORAGE(StorageBuffer), STORAGE(CallableDataKHR),
    STORAGE(IncomingCallableDataKHR), STORAGE(RayPayloadKHR), STORAGE(HitAttributeKHR), STORAGE(IncomingRayPayloadKHR),
    STORAGE(ShaderRecordBufferKHR), STORAGE(TaskPayloadWorkgroupEXT),
};

#define MODE(name) {spv::ExecutionMode##name, #name}
constexpr Enumerant kModes[] = {
    MODE(Invocations), MODE(SpacingEqual), MODE(SpacingFractionalEven), MODE(SpacingFractionalOdd), MODE(VertexOrderCw),
    MODE(VertexOrderCcw), MODE(PixelCenterInteger), MODE(OriginUpperLeft), MODE(OriginLowerLeft),
    MODE(EarlyFragmentTests), MODE(PointMode), MODE(Xfb), MODE(DepthReplacing), MODE(DepthGreater), MODE(DepthLess),
    MODE(DepthUnchanged), MODE(InputPoints), MODE(InputLines), MODE(InputLinesAdjacency), MODE(Triangles),
    MODE(InputTrianglesAdjacency), MODE(Quads), MODE(Isolines), MODE(OutputVertices), MODE(OutputPoints),
    MODE(OutputLineStrip), MODE(OutputTriangleStrip), MODE(PostDepthCoverage), MODE(StencilRefReplacingEXT),
    MODE(OutputLinesEXT), MODE(OutputPrimitivesEXT), MODE(OutputTrianglesEXT),
};

#define BUILT_IN(name) {spv::BuiltIn##name, #name}
constexpr Enumerant kBuiltIns[] = {
    BUILT_IN(Position), BUILT_IN(PointSize), BUILT_IN(ClipDistance), BUILT_IN(CullDistance), BUILT_IN(VertexId),
    BUILT_IN(InstanceId), BUILT_IN(PrimitiveId), BUILT_IN(InvocationId), BUILT_IN(Layer), BUILT_IN(ViewportIndex),
    BUILT_IN(TessLevelOuter), BUILT_IN(TessLevelInner), BUILT_IN(TessCoord), BUILT_IN(PatchVertices), BUILT_IN(FragCoord),
    BUILT_IN(PointCoord), BUILT_IN(FrontFacing), BUILT_IN(SampleId), BUILT_IN(SamplePosition), BUILT_IN(SampleMask),
    BUILT_IN(FragDepth), BUILT_IN(HelperInvocation), BUILT_IN(NumWorkgroups), BUILT_IN(WorkgroupId),
    BUILT_IN(LocalInvocationId), BUILT_IN(GlobalInvocationId), BUILT_IN(LocalInvocationIndex), BUILT_IN(VertexIndex),
    BUILT_IN(InstanceIndex), BUILT_IN(BaseVertex), BUILT_IN(BaseInstance), BUILT_IN(DrawIndex), BUILT_IN(ViewIndex),
};

// Each in the order of its enumeration.
constexpr char kExprKinds[][12] = {
    "error", "constant", "variable", "member", "index", "swizzle", "retype", "dereference", "address", "", "literal",
    "string", "construct", "assign", "conditional", "sequence", "once", "call", "length", "nonuniform",
};
constexpr char kStmtKinds[][12] = {
    "block", "", "declare", "if", "while", "do", "switch", "case", "break", "continue", "return",
};
constexpr char kQualifiers[][24] = {
    "flat", "noperspective", "centroid", "sample", "patch", "perprimitive", "pervertex", "invariant", "precise",
    "nonuniform", "lowp", "mediump", "highp", "readonly", "writeonly", "restrict", "volatile", "nonprivate", "coherent",
    "devicecoherent", "queuefamilycoherent", "workgroupcoherent", "subgroupcoherent", "shadercallcoherent", "row_major",
    "column_major",
};
constexpr char kLayoutRules[][16] = {"", "std140", "std430", "scalar", "relaxed_std140", "relaxed_std430", "dx"};
constexpr char kParameterModes[][12] = {"in", "out", "inout", "reference"};
constexpr char kHints[][16] = {"", " [flatten]", " [dont_flatten]", " [unroll]", " [dont_unroll]"};

struct NumberedQualifier {
    uint32_t Qualifiers::* member;
    char name[24];
};
constexpr NumberedQualifier kNumberedQualifiers[] = {
    {&Qualifiers::location, "location"}, {&Qualifiers::component, "component"}, {&Qualifiers::index, "index"},
    {&Qualifiers::set, "set"}, {&Qualifiers::binding, "binding"}, {&Qualifiers::inputAttachment, "input_attachment_index"},
    {&Qualifiers::specId, "constant_id"}, {&Qualifiers::offset, "offset"}, {&Qualifiers::align, "align"},
    {&Qualifiers::xfbBuffer, "xfb_buffer"}, {&Qualifiers::xfbStride, "xfb_stride"}, {&Qualifiers::stream, "stream"},
};
// clang-format on

template <size_t Count, size_t Length, class Enum>
const char* getEnumerantName(const char (&words)[Count][Length], Enum value) {
    return static_cast<size_t>(value) < Count ? words[static_cast<size_t>(value)] : "?";
}

// An enumerant that is not in the table is printed as its SPIR-V value.
std::string getIndexedName(std::span<const Enumerant> table, uint32_t value) {
    const auto found = std::ranges::find(table, value, &Enumerant::value);
    return found != table.end() ? found->name : std::to_string(value);
}

class TreePrinter {
public:
    TreePrinter(Context& context, const SourceMap& sources, std::string& out)
        : context_(context), sources_(sources), out_(out) {}

    void printUnit(const TranslationUnit& unit) {
        appendText(out_, "unit {}\n", context_.names[unit.path]);
        printLine({}, 1, formatText("version {}", unit.version));
        printContents(unit.entryPoints, unit.globals, unit.functions);
    }

    void printProgram(const Program& program) {
        program_ = &program;
        appendText(out_, "linked {} stage\n", getStageName(context_.options->stage));
        printContents(program.entryPoints, program.globals, program.functions);
    }

private:
    void printContents(List<EntryPoint> entryPoints, List<Variable*> globals, List<Function*> functions) {
        printedOnceNodes_.assign(context_.onceCount, false);
        for (const EntryPoint& entry : entryPoints) printEntryPoint(entry);
        for (const Variable* global : globals) printDeclaration("global", *global, global->initializer, 1);
        for (const Function* definition : functions) printFunction(*definition);
        out_ += '\n';
    }

    void printEntryPoint(const EntryPoint& entry) {
        if (entry.function != nullptr) printLine({}, 1, formatText("entry point {}", context_.names[entry.name]));
        for (const ExecutionMode& mode : entry.layout.modes) {
            printLine({}, 1, formatText("mode {}", getIndexedName(kModes, mode.mode)));
            if (mode.operand != kUnset) out_.insert(out_.size() - 1, formatText(" {}", mode.operand));
        }
        for (size_t axis = 0; axis < entry.layout.workgroup.size(); ++axis) {
            const uint32_t size = entry.layout.workgroup[axis].size;
            if (size != kUnset) printLine({}, 1, formatText("local_size_{} {}", "xyz"[axis], size));
        }
    }

    void printFunction(const Function& function) {
        printLine(function.loc, 1,
                  formatText("{} {}: {}", function.isDefined ? "function" : "prototype", context_.names[function.name],
                             context_.getTypeName(function.returnType)));
        for (const Variable* parameter : function.parameters) {
            printDeclaration(getEnumerantName(kParameterModes, parameter->mode), *parameter, nullptr, 2);
        }
        printStatements(function.body, 2);
    }

    void printDeclaration(std::string_view description, const Variable& variable, const Expr* initializer,
                          size_t depth) {
        std::string text = formatText("{} {}: {}", description, getName(variable), context_.getTypeName(variable.type));
        if (variable.isGlobal()) appendText(text, " {}", getIndexedName(kStorageClasses, variable.storage));
        if (variable.flags.has(VariableFlag::Const)) text += " const";
        if (variable.semantic != Name::None) appendText(text, " semantic={}", context_.names[variable.semantic]);
        const Type element = context_.types.stripArrays(variable.type);
        const StructInfo* block =
            variable.isGlobal() && element.isStruct() ? &context_.types.getStructInfo(element) : nullptr;
        if (block != nullptr && block->layout != LayoutRule::None)
            appendText(text, " {}", getEnumerantName(kLayoutRules, block->layout));
        printLine(variable.loc, depth, text + formatQualifiers(variable.qualifiers));

        for (const Member& member : block != nullptr ? block->members : std::span<Member>()) {
            printLine(member.loc, depth + 1,
                      formatText("member {}: {}{}", context_.names[member.name], context_.getTypeName(member.type),
                                 formatQualifiers(member.qualifiers)));
        }
        for (const ImplicitExtent& extent :
             program_ == nullptr ? variable.implicitExtents.span() : std::span<ImplicitExtent>()) {
            const std::string_view name =
                extent.member == kUnset || block == nullptr ? "it" : context_.names[block->members[extent.member].name];
            printLine(extent.range.first, depth + 1, formatText("{} has at least {} elements", name, extent.length));
        }
        printExpression(initializer, depth + 1);
    }

    static std::string formatQualifiers(const Qualifiers& qualifiers) {
        std::string text;
        for (size_t i = 0; i < std::size(kQualifiers); ++i) {
            if (qualifiers.flags.has(static_cast<Qualifier>(i)))
                appendText(text, " {}", getEnumerantName(kQualifiers, i));
        }
        if (qualifiers.isBuiltIn()) appendText(text, " builtin={}", getIndexedName(kBuiltIns, qualifiers.builtIn));
        for (const NumberedQualifier& numbered : kNumberedQualifiers) {
            const uint32_t value = qualifiers.*numbered.member;
            if (value != kUnset) appendText(text, " {}={}", std::string_view(numbered.name), value);
        }
        return text;
    }

    void printStatements(const Stmt* list, size_t depth) {
        for (const Stmt* stmt = list; stmt != nullptr; stmt = stmt->next) {
            if (stmt->kind == StmtKind::Expression) {
                printExpression(stmt->expr, depth);
            } else if (stmt->kind == StmtKind::Declare) {
                printDeclaration("declare", *stmt->variable, stmt->expr, depth);
            } else if (stmt->kind == StmtKind::If) {
                printIfChain(stmt, depth);
            } else {
                printStatement(*stmt, depth);
            }
        }
    }

    void printIfChain(const Stmt* stmt, size_t depth) {
        for (const char* keyword = "if";; keyword = "else if") {
            printLine(stmt->loc, depth, formatText("{}{}", keyword, getEnumerantName(kHints, stmt->hint)));
            printExpression(stmt->expr, depth + 1);
            printLabeled("then", stmt->body, depth);
            const Stmt* rest = stmt->elseBody;
            if (rest == nullptr || rest->kind != StmtKind::If || rest->next != nullptr)
                return printLabeled("else", rest, depth);
            stmt = rest;
        }
    }

    void printStatement(const Stmt& stmt, size_t depth) {
        std::string text =
            formatText("{}{}", getEnumerantName(kStmtKinds, stmt.kind), getEnumerantName(kHints, stmt.hint));
        if (stmt.kind == StmtKind::Case && stmt.labels != nullptr) {
            for (const ConstId label : *stmt.labels) appendText(text, " {}", formatConstant(label));
        }
        printLine(stmt.loc, depth, stmt.isDefault ? text + " default" : text);
        printExpression(stmt.expr, depth + 1);
        if (stmt.kind != StmtKind::While && stmt.kind != StmtKind::DoWhile)
            return printStatements(stmt.body, depth + 1);
        printLabeled("body", stmt.body, depth);
        if (stmt.step != nullptr) printLine({}, depth, "step");
        printExpression(stmt.step, depth + 1);
    }

    void printLabeled(const char* label, const Stmt* list, size_t depth) {
        if (list != nullptr) printLine({}, depth, label);
        printStatements(list, depth + 1);
    }

    void printExpression(const Expr* expr, size_t depth) {
        if (expr == nullptr) return;
        const bool isLinkedVariable = expr->kind == ExprKind::Variable && program_ != nullptr;
        const Type type = isLinkedVariable ? program_->resolve(*expr->variable).type : expr->type;
        printLine(expr->range.first, depth,
                  formatText("{}{}: {}{}", getEnumerantName(kExprKinds, expr->kind), formatDetail(*expr),
                             context_.getTypeName(type), expr->flags.has(ExprFlag::Relaxed) ? " mediump" : ""));
        if (expr->kind == ExprKind::Once) {
            if (printedOnceNodes_[expr->number]) return;
            printedOnceNodes_[expr->number] = true;
        }
        for (const Expr* operand : expr->getOperands()) printExpression(operand, depth + 1);
    }

    std::string formatDetail(const Expr& expr) {
        switch (expr.kind) {
        case ExprKind::Constant: return formatText(" {}", formatConstant(expr.constant));
        case ExprKind::Variable: return formatText(" {}", getName(*expr.variable));
        case ExprKind::Member:
            return formatText(" {}",
                              context_.names[context_.types.getMembers(expr.getOperand(0)->type)[expr.number].name]);
        case ExprKind::Instruction: return std::string(ir::getOpcodeInfo(expr.opcode).name);
        case ExprKind::Literal:
        case ExprKind::Once: return formatText(" {}", expr.number);
        case ExprKind::String: return formatText(" {}", context_.names[expr.name]);
        case ExprKind::Call: return formatText(" {}", context_.names[expr.function->name]);
        case ExprKind::Swizzle: {
            std::string components = " ";
            for (uint32_t i = 0; i < expr.type.getComponentCount(); ++i)
                components += "xyzw"[expr.swizzle.components[i]];
            return components;
        }
        default: return {};
        }
    }

    std::string formatConstant(ConstId id) {
        ConstantPool& constants = context_.constants;
        const Type type = constants.getType(id);
        if (!type.isNumeric() && constants.isZero(id)) return "{}";
        if (type.isScalar()) {
            if (type.hasBoolComponents()) return constants.isZero(id) ? "false" : "true";
            if (type.getScalar() == Scalar::F32) return formatText("{}", static_cast<float>(constants.getDouble(id)));
            if (type.hasFloatComponents()) return formatText("{}", constants.getDouble(id));
            return isSigned(type.getScalar()) ? std::to_string(constants.getInteger(id))
                                              : std::to_string(constants.getComponents(id)[0]);
        }
        std::string text = "{";
        const size_t count =
            type.isNumeric() ? context_.types.getElementCount(type) : constants.getComponents(id).size();
        for (uint32_t i = 0; i < count; ++i) {
            // A nested constant's text can be exponential in its depth, so it is truncated.
            constexpr size_t kMaxLength = 4096;
            if (text.size() > kMaxLength) return text + ", ...}";
            text.append(i != 0 ? ", " : "") += formatConstant(constants.getElement(id, i));
        }
        return text + '}';
    }

    std::string getName(const Variable& variable) const {
        return variable.name != Name::None ? std::string(context_.names[variable.name])
                                           : formatText("@{}", variable.id);
    }

    void printLine(SourceLoc loc, size_t depth, std::string_view text) {
        const uint32_t number = sources_.getPresumedLoc(loc).line;
        appendText(out_, "{:>5}{:{}}{}\n", number != 0 ? std::to_string(number) : "", "", 2 * depth, text);
    }

    Context& context_;
    const SourceMap& sources_;
    std::string& out_;
    const Program* program_ = nullptr;
    std::vector<bool> printedOnceNodes_;
};

}  // namespace

std::string printTrees(Context& context, const SourceMap& sources, const Program& program) {
    std::string text;
    TreePrinter printer(context, sources, text);
    for (const TranslationUnit* unit : program.units) printer.printUnit(*unit);
    printer.printProgram(program);
    return text;
}

}  // namespace shadercook
