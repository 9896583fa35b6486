#include "glsl/memory_qualifiers.h"

#include "tree/node_traits.h"

namespace shadercook::glsl {

namespace {

void removeMemberQualifier(TypeTable& types, Type block, uint32_t memberIndex, Qualifier qualifier) {
    if (!types.getMembers(block)[memberIndex].qualifiers.flags.has(qualifier)) return;
    types.getMutableStruct(block).members[memberIndex].qualifiers.flags.remove(qualifier);
    // The laid-out type may have been created, and cached, with the qualifier.
    const Type laidOut = types.applyLayout(block, types.getStructInfo(block).layout);
    types.getMutableStruct(laidOut).members[memberIndex].qualifiers.flags.remove(qualifier);
}

}  // namespace

void checkWriteOnlyRead(Parser& p, const Expr* lvalue) {
    if (!p.state.hasWriteOnlyBuffers || p.types.stripArrays(lvalue->type).isOpaque()) return;
    if (!getLvalueQualifiers(p.types, lvalue).has(Qualifier::WriteOnly)) return;
    if (!p.state.toleratesWriteOnlyReads) {
        p.diags.error(lvalue->range, "cannot read from a 'writeonly' buffer");
        return;
    }
    p.diags.warning("writeonly-read", lvalue->range, "reading from a 'writeonly' buffer; the qualifier is ignored");
    p.state.qualifierViolations.push(p.arena, {lvalue, Qualifier::WriteOnly});
}

void checkReadOnlyReferenceWrite(Parser& p, const Expr* lvalue) {
    const Expr* root = lvalue;
    while (isSubobjectAccess(root)) root = root->getOperand(0);
    if (root->kind != ExprKind::Dereference) return;
    // On a block member of reference type, `readonly` describes the member itself.
    const Expr* reference = root->getOperand(0);
    const bool isReadOnlyVariable =
        reference->kind == ExprKind::Variable && reference->variable->qualifiers.flags.has(Qualifier::ReadOnly);
    if (!isReadOnlyVariable && !getLvalueQualifiers(p.types, lvalue).has(Qualifier::ReadOnly)) return;
    p.diags.warning("readonly-write", lvalue->range,
                    "writing through a 'readonly' buffer reference; the qualifier is ignored");
    p.state.qualifierViolations.push(p.arena, {lvalue, Qualifier::ReadOnly});
}

void removeViolatedQualifiers(Parser& p) {
    for (auto [lvalue, qualifier] : p.state.qualifierViolations) {
        for (; isSubobjectAccess(lvalue); lvalue = lvalue->getOperand(0)) {
            if (lvalue->kind == ExprKind::Member)
                removeMemberQualifier(p.types, lvalue->getOperand(0)->type, lvalue->number, qualifier);
        }
        if (lvalue->kind == ExprKind::Variable) lvalue->variable->qualifiers.flags.remove(qualifier);
    }
}

void checkArgumentQualifiers(Parser& p, const Function& callee, Exprs arguments) {
    for (size_t i = 0; i < arguments.size() && i < callee.parameters.size(); ++i) {
        const Type element = p.types.stripArrays(arguments[i]->type);
        if (!element.isImage() && !element.isPointer()) continue;
        const Variable& parameter = *callee.parameters[i];
        QualifierFlags discarded =
            getLvalueQualifiers(p.types, arguments[i]) & (element.isImage() ? kMemoryQualifiers : kAccessQualifiers);
        discarded.remove(parameter.qualifiers.flags | Qualifier::Restrict);
        if (discarded.empty()) continue;
        p.diags
            .error(arguments[i]->range, "passing this {} discards its '{}' qualifier",
                   element.isImage() ? "image" : "buffer reference", getQualifierName(discarded))
            .note(parameter.loc, "the parameter is declared here");
    }
}

}  // namespace shadercook::glsl
