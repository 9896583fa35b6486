// Inline SPIR-V: the vk::ext_ attributes and vk::SpirvType, which name instructions, types and decorations by number.
#pragma once

#include "hlsl/lookup.h"

namespace shadercook::hlsl {

// Adds the capabilities and extensions in `attributes` to the unit. Call it where their declaration is used.
void applyRequirements(FrontEnd& fe, const Attributes& attributes);
// Adds the vk::ext_decorate attributes to `qualifiers`. A decoration that has a flag in `modeled` becomes that flag, so
// that the optimizer respects it.
void applyDecorations(FrontEnd& fe, const Attributes& attributes, Qualifiers& qualifiers, QualifierFlags modeled = {});
// Evaluates a call of the vk::ext_type_def function `definer`. The arguments are the operands of the type.
Expr* defineType(FrontEnd& fe, const FunctionDecl& definer, Exprs arguments);
// Makes `function` an inline instruction if it has the attribute vk::ext_instruction.
void applyInstruction(FrontEnd& fe, Function& function);
// Applies vk::ext_builtin_input, vk::ext_builtin_output or vk::ext_storage_class. Returns false if there is none.
bool applyInlineStorage(FrontEnd& fe, const Declarator& declarator, Variable& variable);

// Parses the template arguments after vk::SpirvType, vk::SpirvOpaqueType, vk::integral_constant, vk::Literal,
// vk::ext_result_id or vk::ext_type.
Type parseInlineType(FrontEnd& fe, LookupResult& named);
Expr* callExecutionMode(FrontEnd& fe, bool takesIds, const sema::UnresolvedCall& call);

}  // namespace shadercook::hlsl
