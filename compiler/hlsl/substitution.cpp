#include "hlsl/substitution.h"

#include <algorithm>

#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

namespace {

// In the order of TemplateParameterKind.
constexpr std::string_view kParameterKindNames[] = {"a type", "a value", "a template"};

TemplateParameterKind getArgumentKind(const TemplateArgument& argument) {
    if (argument.templateDecl != nullptr) return TemplateParameterKind::Template;
    return argument.isValue ? TemplateParameterKind::Value : TemplateParameterKind::Type;
}

std::string formatParameterName(const FrontEnd& fe, const TemplateDecl& declaration,
                                const TemplateParameter& parameter) {
    if (parameter.name != Name::None) return formatText("'{}'", fe.getSpelling(parameter.name));
    return formatText("{}", &parameter - declaration.parameters.data() + 1);
}

}  // namespace

bool TemplateInstantiator::trySubstitution(FunctionRef<bool()> substitute, std::string* failureReason) {
    // Warnings are silenced, so that -Werror cannot change which overload is selected.
    WarningOptions warnings;
    warnings.silenced = true;
    Diagnostics other;
    other.reset(warnings);
    const auto swapDiagnostics = [&](Diagnostics* diagnostics) { std::swap(fe_.diags, *diagnostics); };
    swapDiagnostics(&other);
    const std::unique_ptr<Diagnostics, decltype(swapDiagnostics)> restore(&other, swapDiagnostics);
    const SaveAndRestore<Diagnostics*> context(hardDiagnostics_, isSfinaeContext() ? hardDiagnostics_ : &other);
    try {
        if (substitute() && !fe_.diags.hasErrors()) return true;
    } catch (const sema::SyntaxError&) {  // NOLINT(bugprone-empty-catch): it is a substitution failure.
    }
    if (failureReason != nullptr && fe_.diags.hasErrors()) *failureReason = fe_.diags.getEntries().front().message;
    return false;
}

NonSfinaeScope::NonSfinaeScope(FrontEnd& fe)
    : fe_(fe), suspended_(std::exchange(fe.templates.hardDiagnostics_, nullptr)) {
    if (suspended_ != nullptr) std::swap(fe_.diags, *suspended_);
}

NonSfinaeScope::~NonSfinaeScope() {
    if (suspended_ != nullptr) std::swap(fe_.diags, *suspended_);
    fe_.templates.hardDiagnostics_ = suspended_;
}

InstantiationContext::InstantiationContext(FrontEnd& fe, Scope* scope, const Token* token, uint32_t tokenCount,
                                           SourceRange range)
    : depth_(fe.templates.depth_, range, "levels of template instantiation", limits::kMaxTemplateDepth),
      position_(fe.position, {token}),
      scope_(fe.scope, scope),
      openBlock_(fe.resources.enterBlock(nullptr)),
      unevaluated_(fe.unevaluatedOperand, nullptr),
      hiddenBlocks_(fe.scopes) {
    fe.templates.parsedTokenCount_ += tokenCount;
    if (fe.templates.parsedTokenCount_ > limits::kMaxTemplateTokens)
        throw LimitExceeded{"tokens in template instantiations", limits::kMaxTemplateTokens, range};
}

Substitution::Substitution(FrontEnd& fe, const TemplateDecl& declaration, Part part, SourceRange range)
    : fe_(fe),
      declaration_(declaration),
      range_(range),
      context_(fe,
               fe.arena.create<Scope>(part == Part::ArgumentList ? declaration.lexicalScope : declaration.scope,
                                      Name::None, 0U, true),
               declaration.declaration,
               part == Part::Definition ? declaration.tokenCount : declaration.headerTokenCount, range),
      rowMajor_(fe.rowMajor, declaration.rowMajor) {}

TemplateArgument Substitution::parseDefaultArgument(size_t index, TemplateArguments preceding) {
    const TemplateParameter& parameter = declaration_.parameters[index];
    if (parameter.defaultArgument == nullptr) {
        fe_.diags.error(range_, "no argument for template parameter {} of '{}'",
                        formatParameterName(fe_, declaration_, parameter), fe_.getSpelling(declaration_.name));
        return {};
    }
    std::optional<Substitution> redeclaration;
    if (parameter.defaultDeclaration != nullptr) {
        redeclaration.emplace(fe_, *parameter.defaultDeclaration, Part::Header, range_);
        redeclaration->bindCompleteArguments(preceding);
    }
    fe_.position = {parameter.defaultArgument};
    TemplateArgument argument = isDependent_ ? parseDependentArgument(fe_) : parseTemplateArgument(fe_);
    if (!fe_.at(TokenKind::Comma) && !atClosingAngle(fe_)) fe_.expect(TokenKind::Greater);
    argument.majorness = {};
    return argument;
}

bool Substitution::convertArgument(const TemplateParameter& parameter, TemplateArgument& argument) {
    if (argument.dependent != nullptr) return true;
    if (const TemplateParameterKind kind = getArgumentKind(argument); kind != parameter.kind) {
        fe_.diags
            .error(range_, "the argument for template parameter {} of '{}' must be {}, not {}",
                   formatParameterName(fe_, declaration_, parameter), fe_.getSpelling(declaration_.name),
                   kParameterKindNames[std::to_underlying(parameter.kind)],
                   kParameterKindNames[std::to_underlying(kind)])
            .note(parameter.loc, "the template parameter is declared here");
        return false;
    }
    if (!argument.isValue) return true;
    fe_.position = {parameter.valueType};
    const TemplateArgument type =
        isDependent_ ? parseDependentSpecifiers(fe_) : TemplateArgument{parseDeclSpecifiers(fe_).type};
    if (type.dependent != nullptr) return true;
    if (!type.type.isScalar() || type.type.hasFloatComponents()) {
        if (!type.type.isError()) {
            fe_.diags.error(parameter.loc,
                            "a template value parameter must have an integer, bool or enum type, not '{}'",
                            fe_.getTypeName(type.type));
        }
        return false;
    }
    const Expr* value = fe_.builder.reshape(fe_.builder.createInteger(argument.value, Scalar::I64), type.type);
    argument.type = type.type;
    argument.value = fe_.constants.getInteger(value->constant);
    return true;
}

void Substitution::declareParameter(const TemplateParameter& parameter, const TemplateArgument& argument) {
    isDependent_ = isDependent_ || argument.dependent != nullptr;
    const Name name = parameter.name;
    if (name == Name::None) return;
    Symbol symbol;
    if (argument.dependent != nullptr) {
        symbol = makeSymbol(fe_, name, parameter.loc,
                            {fe_.arena.create<DependentBinding>(argument, parameter.kind == TemplateParameterKind::Type,
                                                                parameter.kind == TemplateParameterKind::Template)});
    } else if (argument.templateDecl != nullptr) {
        symbol = makeSymbol(fe_, name, parameter.loc, {argument.templateDecl});
    } else if (argument.isValue) {
        symbol = makeConstantSymbol(fe_, name, parameter.loc,
                                    fe_.builder.at(parameter.loc).createInteger(argument.value, argument.type));
    } else {
        symbol = makeTypeSymbol(fe_, name, parameter.loc, makeTypeSpec(argument));
    }
    fe_.lookup.declare(*fe_.scope, symbol);
}

bool Substitution::bindArguments(std::span<TemplateArgument> arguments) {
    const SaveAndRestore<sema::Parser::Position> restore(fe_.position, fe_.position);
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].type.isError()) arguments[i] = parseDefaultArgument(i, arguments.first(i));
        if (arguments[i].type.isError() || !convertArgument(declaration_.parameters[i], arguments[i])) return false;
        declareParameter(declaration_.parameters[i], arguments[i]);
    }
    return true;
}

void Substitution::bindCompleteArguments(TemplateArguments arguments) {
    for (size_t i = 0; i < arguments.size(); ++i) declareParameter(declaration_.parameters[i], arguments[i]);
}

void Substitution::bindDependentParameters() { bindCompleteArguments(getDependentParameters(fe_, declaration_)); }

TemplateArguments getDependentParameters(FrontEnd& fe, const TemplateDecl& declaration) {
    const std::span<TemplateArgument> arguments = padArguments(fe, declaration, {});
    for (uint32_t i = 0; i < arguments.size(); ++i)
        arguments[i] = fe.templates.getDependentTypes().getOrCreate(fe, {DependentKind::Parameter, i});
    return arguments;
}

std::span<TemplateArgument> padArguments(FrontEnd& fe, const TemplateDecl& declaration, TemplateArguments arguments) {
    const std::span<TemplateArgument> padded = fe.arena.allocateArray<TemplateArgument>(declaration.parameters.size());
    std::ranges::copy(arguments, padded.begin());
    return padded;
}

std::string formatSpecialization(FrontEnd& fe, const TemplateDecl& primary, TemplateArguments arguments) {
    constexpr size_t kMaxLength = 200;
    std::string text(fe.getSpelling(primary.name));
    text += '<';
    for (const TemplateArgument& argument : arguments) {
        if (&argument != arguments.data()) text += ", ";
        if (argument.isConst) text += "const ";
        if (argument.templateDecl != nullptr) {
            text += fe.getSpelling(argument.templateDecl->name);
        } else {
            text += argument.isValue ? formatText("{}", argument.value) : fe.getTypeName(argument.type);
        }
        if (argument.isReference) text += '&';
    }
    text.resize(std::min(text.size(), kMaxLength));
    return text + '>';
}

}  // namespace shadercook::hlsl
