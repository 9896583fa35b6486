// Generates the function that SPIR-V sees as an entry point: it reads the stage's inputs, calls the user's function and
// writes the outputs.
#include <algorithm>
#include <utility>

#include "builtins/nv_stages.h"
#include "hlsl/calls.h"
#include "hlsl/entry_points.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "hlsl/overloads.h"
#include "hlsl/qualifiers.h"
#include "hlsl/stage_interface.h"
#include "tree/execution_modes.h"
#include "tree/inline_spirv.h"

namespace shadercook::hlsl {

namespace {

constexpr Modifiers kPerVertexInput = kPrimitiveModifiers | Modifiers{Modifier::InputPatch, Modifier::OutputPatch};

// Whether the function itself accesses a rasterizer-ordered view, or takes or returns one.
bool usesOrderedViews(const FrontEnd& fe, const FunctionDecl& functionDecl) {
    const auto isOrdered = [&](const TypeSpec& spec) { return containsOrderedView(fe, spec); };
    return functionDecl.usesOrderedViews || isOrdered(functionDecl.declarator) ||
           std::ranges::any_of(functionDecl.parameters, isOrdered);
}

void selectStageExtension(FrontEnd& fe, Stage stage, SourceLoc loc) {
    if (kRayStages.has(stage) && builtins::usesNvRayTracing(fe.getOptions()))
        addRequirement(fe.arena, *fe.unit, spv::CapabilityRayTracingNV);
    if ((stage != Stage::Task && stage != Stage::Mesh) || !builtins::usesNvMeshShading(fe.getOptions())) return;
    addRequirement(fe.arena, *fe.unit, spv::CapabilityMeshShadingNV);
    if (!builtins::isExtensionRequested(fe.getOptions(), "SPV_NV_mesh_shader")) {
        fe.diags.warning("vendor-fallback", loc,
                         "using SPV_NV_mesh_shader, because SPV_EXT_mesh_shader needs Vulkan 1.2 or SPIR-V 1.4");
    }
}

Function* createInternalFunction(FrontEnd& fe, Name name) {
    Function* function = fe.builder.createFunction(name, kVoid);
    function->isInternal = true;
    function->frontEndData = fe.arena.create<FunctionDecl>();
    getFunctionDecl(function).scope = &fe.globalScope;
    fe.unit->functions.push(fe.arena, function);
    return function;
}

Stmt* buildStatements(Builder& build, Exprs steps) {
    StmtList list;
    for (Expr* step : steps) list.append(build.createStatement(StmtKind::Expression, step));
    return list.getFirst();
}

// A user's function, with the interface variables of its parameters and result.
struct Callee {
    struct Argument {
        const ParameterDecl* parameter = nullptr;
        Varying* input = nullptr;
        Varying* output = nullptr;
        Expr* value = nullptr;
    };

    Function* function = nullptr;
    Varying* result = nullptr;
    std::span<Argument> arguments{};
};

class WrapperBuilder {
public:
    WrapperBuilder(FrontEnd& fe, Function* function, Stage stage)
        : fe_(fe),
          build_(fe.builder),
          userFunction_(function),
          functionDecl_(getFunctionDecl(function)),
          interface_(fe, stage) {
        const bool isRenamed = fe.getOptions().stage != Stage::Library && !fe.getOptions().moduleEntry.empty();
        entry_.name = isRenamed ? fe.intern(fe.getOptions().moduleEntry) : function->name;
        entry_.stage = stage;
        build_.at(function->loc);
        entry_.function = createInternalFunction(fe, entry_.name);
        entry_.function->isDefined = true;
    }

    EntryPoint build() {
        const SaveAndRestore<Function*> inside(fe_.position.function, entry_.function);
        selectStageExtension(fe_, entry_.stage, userFunction_->loc);
        addExecutionModes(fe_, functionDecl_, entry_);
        applyRequirements(fe_, functionDecl_.declarator.attributes);
        const bool isHull = entry_.stage == Stage::TessControl;
        controlPoints_ =
            isHull ? functionDecl_.declarator.attributes.getNumber(AttributeKind::OutputControlPoints, 1) : 0;
        main_ = declareCallee(userFunction_, {false, controlPoints_});
        const Callee patch = isHull ? declarePatchFunction() : Callee{};
        const Varying* invocation =
            isHull ? interface_.declareBuiltIn(spv::BuiltInInvocationId, kUint, {}, userFunction_->loc) : nullptr;
        interface_.finish(entry_);
        if (fe_.diags.hasErrors()) return entry_;

        build_.at(userFunction_->loc);
        Expr* point = isHull ? readVarying(fe_, *invocation, nullptr) : nullptr;
        StmtList body;
        body.append(buildCall(main_, point));
        if (patch.function != nullptr) body.append(buildPatchConstantCall(patch, point));
        entry_.function->body = body.getFirst();
        defineStreams();
        applyReachedRequirements();
        return entry_;
    }

private:
    Callee declareCallee(Function* function, const InterfaceContext& outputs) {
        const FunctionDecl& functionDecl = getFunctionDecl(function);
        Callee callee{function, interface_.declareVarying(functionDecl.declarator, function->returnType, outputs)};
        List<Callee::Argument> arguments;
        for (const ParameterDecl& parameter : functionDecl.parameters) {
            if (!parameter.variable->isGlobal())
                arguments.push(fe_.arena, declareArgument(parameter, outputs, function != userFunction_));
        }
        callee.arguments = arguments.span();
        return callee;
    }

    bool containsSemantics(const Declarator& declarator) const {
        const RecordDecl* record = fe_.getRecordDecl(fe_.types.stripArrays(declarator.type));
        if (record == nullptr || record->kind != RecordKind::User) return false;
        checkFlattenedScalars(record->leafCount, declarator.loc);
        const auto hasSemantic = [&](const FieldDecl* field) {
            return field->declarator.semantic != Name::None ||
                   (record->containsResources && containsSemantics(field->declarator));
        };
        return declarator.semantic != Name::None || std::ranges::any_of(record->fields, hasSemantic);
    }

    Callee::Argument declareArgument(const ParameterDecl& parameter, const InterfaceContext& outputs,
                                     bool isPatchFunction) {
        Callee::Argument argument{&parameter};
        const Type type = parameter.variable->type;
        const RecordDecl* record = fe_.getRecordDecl(type);
        if (record != nullptr && record->isMeshOutput()) {
            if (entry_.stage != Stage::Mesh)
                fe_.diags.error(parameter.loc,
                                "'vertices', 'indices' and 'primitives' parameters need a mesh shader, not a {} shader",
                                getStageName(entry_.stage));
            interface_.adoptVarying(*record->outputs);
            argument.value = build_.createZero(type);
        } else if (entry_.stage == Stage::Mesh && parameter.modifiers.has(Modifier::Payload)) {
            argument.value = builtins::getNvTaskPayload(build_, *fe_.unit, type, spv::StorageClassInput);
        } else if (record != nullptr && record->isStream()) {
            InterfaceContext context{false};
            if (streamCount_ != 0) context.stream = streamCount_;
            argument.output = interface_.declareVarying(parameter, record->getElementType(), context);
            argument.value = build_.construct(type, {build_.createUint(streamCount_++)});
        } else if ((parameter.modifiers.has(Modifier::Uniform) && fe_.getDialect().hasUniformEntryParameters) ||
                   containsResources(fe_, parameter.type)) {
            if (parameter.variable->mode != ParameterMode::In)
                fe_.diags.error(parameter.loc,
                                "uniform or resource parameter '{}' cannot be an output of the entry point",
                                fe_.getSpelling(parameter.name));
            if (!parameter.modifiers.has(Modifier::Uniform) && containsSemantics(parameter))
                fe_.diags.error(parameter.loc,
                                "entry point parameter '{}' cannot contain both resources and stage inputs",
                                fe_.getSpelling(parameter.name));
            const Symbol symbol = fe_.resources.declareUniform(parameter);
            const auto* resource = getDeclaration<Resource>(&symbol);
            argument.value = resource != nullptr ? parseResource(fe_, *resource, parameter.loc)
                                                 : fe_.createSymbolRef(symbol, parameter.loc);
        } else {
            if (parameter.variable->mode != ParameterMode::Out)
                argument.input = declareInput(parameter, isPatchFunction);
            if (parameter.variable->mode != ParameterMode::In)
                argument.output = interface_.declareVarying(parameter, type, outputs);
        }
        return argument;
    }

    Varying* declareInput(const ParameterDecl& parameter, bool isPatchFunction) {
        const Type type = parameter.variable->type;
        InterfaceContext context;
        context.allowsDuplicateSemantics = isPatchFunction;
        if (!parameter.modifiers.has(kPerVertexInput) || !type.isArray()) {
            if (entry_.stage == Stage::TessEvaluation) context.qualifiers = Qualifier::Patch;
            if (fe_.vertexAttributes.isReadPerVertex(functionDecl_)) context.qualifiers = Qualifier::PerVertex;
            return interface_.declareVarying(parameter, type, context);
        }
        if (Varying* existing = isPatchFunction ? findSharedPatch(parameter) : nullptr) return existing;
        context.vertexCount = getPrimitiveVertexCount(parameter.modifiers).value_or(fe_.types.getElementCount(type));
        return interface_.declareVarying(parameter, fe_.types.getElementType(type), context);
    }

    // The hull shader's own input or output that a patch parameter of the patch-constant function refers to, or null.
    Varying* findSharedPatch(const ParameterDecl& parameter) {
        Varying* existing = parameter.modifiers.has(Modifier::OutputPatch) ? main_.result : nullptr;
        for (const Callee::Argument& argument : main_.arguments) {
            if (parameter.modifiers.has(Modifier::InputPatch) &&
                argument.parameter->modifiers.has(Modifier::InputPatch)) {
                existing = argument.input;
            }
            if (existing != nullptr && existing->type.isVoid() && argument.output != nullptr)
                existing = argument.output;
        }
        if (existing != nullptr &&
            fe_.types.getArray(existing->type, existing->context.vertexCount) != parameter.type) {
            fe_.diags.error(parameter.loc, "patch '{}' has type '{}', but the hull shader's has type '{}'",
                            fe_.getSpelling(parameter.name), fe_.getTypeName(parameter.type),
                            fe_.getTypeName(fe_.types.getArray(existing->type, existing->context.vertexCount)));
        }
        return existing;
    }

    Callee declarePatchFunction() {
        const Attribute* attribute = functionDecl_.declarator.attributes.find(AttributeKind::PatchConstantFunc);
        if (attribute == nullptr) {
            if (fe_.getDialect().requiresStageAttributes)
                fe_.diags.error(userFunction_->loc, "a hull shader needs the attribute 'patchconstantfunc'");
            return {};
        }
        const Symbol* symbol = fe_.lookup.findQualified(*functionDecl_.scope, fe_.intern(attribute->text));
        Function* function = nullptr;
        if (symbol != nullptr) forEachFunction(*symbol, [&](Function* last) { function = last; });
        if (function != nullptr) return declareCallee(function, {false, 0, Qualifier::Patch});
        fe_.diags.error(attribute->loc, "patch-constant function '{}' is not declared", attribute->text);
        return {};
    }

    Expr* readInput(const Varying& input, Type type) {
        if (input.context.vertexCount == 0) return readVarying(fe_, input, nullptr);
        return build_.generateComposite(type, [&](uint32_t i) {
            return i < input.context.vertexCount ? readVarying(fe_, input, build_.createInteger(i))
                                                 : build_.createZero(input.type);
        });
    }

    // Hit attributes are read-only, so a function that modifies that parameter gets a private copy.
    void copyWrittenAttributes(const Function& function, List<Expr*>& steps) {
        for (const ParameterDecl& parameter : getFunctionDecl(&function).parameters) {
            Variable* copy = parameter.variable;
            if (copy->storage != spv::StorageClassHitAttributeKHR || !copy->flags.has(VariableFlag::Written)) continue;
            Variable* input =
                build_.createVariable(copy->name, copy->type, std::exchange(copy->storage, spv::StorageClassPrivate));
            input->flags.add(VariableFlag::Internal);
            fe_.unit->globals.push(fe_.arena, input);
            steps.push(fe_.arena, build_.createAssign(build_.createVariableRef(copy), build_.createVariableRef(input)));
        }
    }

    Stmt* buildCall(const Callee& callee, Expr* point) {
        List<Expr*> steps;
        List<Expr*> values;
        copyWrittenAttributes(*callee.function, steps);
        for (const Callee::Argument& argument : callee.arguments) {
            const ParameterDecl& parameter = *argument.parameter;
            const Type type = parameter.variable->type;
            Expr* value = argument.value;
            if (value == nullptr)
                value = parameter.variable->mode == ParameterMode::In ? readInput(*argument.input, type)
                                                                      : build_.createTemporary(type);
            if (parameter.variable->mode == ParameterMode::InOut)
                steps.push(fe_.arena, build_.createAssign(value, readInput(*argument.input, type)));
            Variable* vertices = fe_.vertexAttributes.findVertexValues(getFunctionDecl(callee.function), parameter);
            if (vertices != nullptr && argument.input != nullptr) {
                Expr* all = build_.generateComposite(vertices->type, [&](uint32_t i) {
                    return readVarying(fe_, *argument.input, build_.createInteger(i));
                });
                steps.push(fe_.arena, build_.createAssign(build_.createVariableRef(vertices), all));
            }
            values.push(fe_.arena, value);
        }
        Function* function = callee.function;
        Expr* result = fe_.callFunction({function->name, function->loc, values.span()}, fe_.makeCandidate(function));
        if (result->isError()) return nullptr;
        steps.push(fe_.arena, function->returnType.isVoid() ? result : result = build_.evaluateOnce(result));
        writeVarying(fe_, *callee.result, point, result, steps);
        for (size_t i = 0; i < values.size(); ++i) {
            const Callee::Argument& argument = callee.arguments[i];
            if (argument.output != nullptr && argument.value == nullptr)
                writeVarying(fe_, *argument.output, point, values[i], steps);
        }
        return buildStatements(build_.at(userFunction_->loc), steps.span());
    }

    Stmt* buildPatchConstantCall(const Callee& patch, Expr* point) {
        Stmt* barrier = build_.createStatement(
            StmtKind::Expression,
            build_.createSideEffect(spv::OpControlBarrier, kVoid,
                                    {build_.createUint(spv::ScopeWorkgroup), build_.createUint(spv::ScopeInvocation),
                                     build_.createUint(0)}));
        barrier->next =
            build_.createStatement(StmtKind::If, build_.createBinary(BinaryOp::Equal, point, build_.createUint(0)));
        barrier->next->body = buildCall(patch, nullptr);
        return barrier;
    }

    // Adds the code for one stream to the body of Append or RestartStrip.
    void extendStreamFunction(Function* function, uint32_t stream, List<Expr*> steps, Opcode single, Opcode numbered) {
        Expr* number = build_.createUint(stream);
        steps.push(fe_.arena, streamCount_ == 1 ? build_.createSideEffect(single, kVoid, {})
                                                : build_.createSideEffect(numbered, kVoid, {number}));
        function->isDefined = true;
        Stmt* streamBody = buildStatements(build_, steps.span());
        if (streamCount_ != 1) {
            Expr* actual = build_.createMember(build_.createVariableRef(function->parameters[0]), 0);
            Stmt* branch = build_.createStatement(StmtKind::If, build_.createBinary(BinaryOp::Equal, actual, number));
            branch->body = streamBody;
            branch->next = function->body;
            streamBody = branch;
        }
        function->body = streamBody;
    }

    void defineStreams() {
        uint32_t stream = 0;
        for (const Callee::Argument& argument : main_.arguments) {
            RecordDecl* record = fe_.getRecordDecl(argument.parameter->type);
            if (record == nullptr || !record->isStream()) continue;
            declareStreamFunctions(fe_, *record);
            if (stream == 0 && record->appendFunction->isDefined) {
                fe_.diags.error(argument.parameter->loc,
                                "two geometry shaders of one library cannot both have a stream of type '{}'",
                                fe_.getTypeName(record->type));
            }
            List<Expr*> steps;
            writeVarying(fe_, *argument.output, nullptr,
                         build_.createVariableRef(record->appendFunction->parameters[1]), steps);
            extendStreamFunction(record->appendFunction, stream, steps, spv::OpEmitVertex, spv::OpEmitStreamVertex);
            extendStreamFunction(record->restartStripFunction, stream++, {}, spv::OpEndPrimitive,
                                 spv::OpEndStreamPrimitive);
        }
    }

    // Orders the accesses to rasterizer-ordered views by making the whole entry point the critical section.
    void addInterlock() {
        spv::ExecutionMode mode = spv::ExecutionModePixelInterlockOrderedEXT;
        for (const Varying* leaf : interface_.getLeaves()) {
            const Qualifiers& input = leaf->variable->qualifiers;
            if (input.builtIn == spv::BuiltInShadingRateKHR) mode = spv::ExecutionModeShadingRateInterlockOrderedEXT;
            if (input.builtIn == spv::BuiltInSampleId || input.flags.has(Qualifier::Sample)) {
                mode = spv::ExecutionModeSampleInterlockOrderedEXT;
                break;
            }
        }
        mergeMode(fe_.context, entry_.layout, {mode});
        StmtList body;
        body.append(build_.createStatement(StmtKind::Expression,
                                           build_.createSideEffect(spv::OpBeginInvocationInterlockEXT, kVoid, {})));
        body.append(entry_.function->body);
        body.append(build_.createStatement(StmtKind::Expression,
                                           build_.createSideEffect(spv::OpEndInvocationInterlockEXT, kVoid, {})));
        entry_.function->body = body.getFirst();
    }

    void applyReachedRequirements() {
        const std::span<bool> isReached = fe_.arena.allocateArray<bool>(fe_.context.functionCount);
        List<const Function*> reached;
        reached.push(fe_.arena, entry_.function);
        bool needsInterlock = fe_.resources.usesOrderedStatic();
        bool usesQuads = false;
        SourceRange derivative;
        for (size_t i = 0; i < reached.size(); ++i) {
            const Function& function = *reached[i];
            needsInterlock = needsInterlock || usesOrderedViews(fe_, getFunctionDecl(&function));
            usesQuads = usesQuads || function.usesQuads;
            if (function.derivativeRange.first != SourceLoc::None) derivative = function.derivativeRange;
            for (const CallSite& call : function.calls) {
                if (!std::exchange(isReached[call.callee->id], true)) reached.push(fe_.arena, call.callee);
            }
        }
        if (needsInterlock && entry_.stage == Stage::Fragment) addInterlock();
        if (derivative.first != SourceLoc::None && !kDerivativeStages.has(entry_.stage))
            fe_.unit->needsLegalization = true;
        const bool groupsQuads =
            derivative.first != SourceLoc::None || (usesQuads && fe_.getDialect().quadOperationsNeedDerivativeGroup);
        if (groupsQuads && kWorkgroupStages.has(entry_.stage)) addDerivativeGroup(fe_, entry_, derivative);
    }

    FrontEnd& fe_;
    Builder& build_;
    Function* userFunction_;
    const FunctionDecl& functionDecl_;
    StageInterface interface_;
    EntryPoint entry_;
    Callee main_;
    uint32_t controlPoints_ = 0;
    uint32_t streamCount_ = 0;
};

}  // namespace

EntryPoint buildEntryWrapper(FrontEnd& fe, Function* function, Stage stage) {
    return WrapperBuilder(fe, function, stage).build();
}

void declareStreamFunctions(FrontEnd& fe, RecordDecl& stream) {
    if (stream.appendFunction != nullptr) return;
    const auto declare = [&](std::string_view name, std::initializer_list<Type> types) {
        Function* function = createInternalFunction(fe, fe.intern(name));
        function->parameters = fe.arena.allocateArray<Variable*>(types.size());
        std::ranges::transform(types, function->parameters.begin(), [&](Type type) {
            Variable* parameter = fe.builder.createVariable(Name::None, type);
            parameter->flags.add(VariableFlag::Parameter);
            return parameter;
        });
        return function;
    };
    stream.appendFunction = declare("Append", {stream.type, stream.getElementType()});
    stream.restartStripFunction = declare("RestartStrip", {stream.type});
}

}  // namespace shadercook::hlsl
