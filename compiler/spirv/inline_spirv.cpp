// Writes inline SPIR-V: see tree/inline_spirv.h.
#include "spirv/code_writer.h"

namespace shadercook::spirv {

namespace {

bool hasOperand(const Annotation& annotation, bool (*matches)(ExprKind)) {
    return std::any_of(annotation.operands.begin(), annotation.operands.end(),
                       [&](const Expr* operand) { return matches(operand->kind); });
}

bool isString(ExprKind kind) { return kind == ExprKind::String; }
bool isId(ExprKind kind) { return kind != ExprKind::String && kind != ExprKind::Literal; }

}  // namespace

void Declarations::addAnnotation(SectionKind part, spv::Op op, Words target, const Annotation& annotation) {
    List<uint32_t> words;
    words.push(context_->arena, annotation.number);
    for (const Expr* operand : annotation.operands) {
        if (operand->kind != ExprKind::String) {
            words.push(context_->arena,
                       operand->kind == ExprKind::Literal ? operand->number : getExpressionId(operand));
            continue;
        }
        Section text;
        text.addText(spv::OpNop, {}, context_->names[operand->name]);
        for (const uint32_t word : text.words().subspan(1)) words.push(context_->arena, word);
    }
    (*this)[part].add(op, target, words.span());
}

void Declarations::decorateInline(Target target, const Annotation* decoration) {
    for (; decoration != nullptr; decoration = decoration->next) {
        const bool hasText =
            hasOperand(*decoration, isString) && decoration->number != spv::DecorationLinkageAttributes;
        if (target.member != kUnset) {
            addAnnotation(SectionKind::Decorations, hasText ? spv::OpMemberDecorateString : spv::OpMemberDecorate,
                          {target.id, target.member}, *decoration);
        } else {
            const spv::Op plain = hasOperand(*decoration, isId) ? spv::OpDecorateId : spv::OpDecorate;
            addAnnotation(SectionKind::Decorations, hasText ? spv::OpDecorateString : plain, {target.id}, *decoration);
        }
    }
}

void Declarations::addInlineMode(Id function, const Annotation& mode) {
    addAnnotation(SectionKind::Modes, hasOperand(mode, isId) ? spv::OpExecutionModeId : spv::OpExecutionMode,
                  {function}, mode);
}

Id Declarations::getImportId(Name set) {
    const std::string_view text = context_->names[set];
    if (text == "GLSL.std.450") return getImportId(ExtendedSet::GlslStd);
    for (const auto& [name, id] : otherImports_) {
        if (name == set) return id;
    }
    otherImports_.emplace_back(set, allocateId());
    (*this)[SectionKind::Imports].addText(spv::OpExtInstImport, {otherImports_.back().second}, text);
    return otherImports_.back().second;
}

void CodeWriter::writeInline(uint32_t index) {
    const Inst& inst = insts_[index];
    const auto set = static_cast<Name>(inst[0].index());
    const auto wordAt = [&](uint32_t position) { return inst[position].index() | inst[position + 1].index() << 16; };
    lines_.setLocation(inst.loc);
    operands_.clear();
    if (!inst.type.isVoid() || set != Name::None)
        operands_ = {declarations_.getTypeId(inst.type), ids_[index] = declarations_.allocateId()};
    if (set != Name::None) operands_.insert(operands_.end(), {declarations_.getImportId(set), wordAt(1)});
    for (uint32_t position = 3; position < inst.count; ++position) {
        const bool isLiteral = inst[position].kind() == ir::ValueKind::Literal;
        operands_.push_back(isLiteral ? wordAt(position++) : writeSampledImage(inst[position]));
    }
    code_.add(set != Name::None ? uint32_t{spv::OpExtInst} : wordAt(1), {}, operands_);
    declarations_.getRequirements().addForInstruction(inst, ir::getOpcodeInfo(inst.op));
    if (set == Name::None && wordAt(1) <= spv::OpGroupNonUniformQuadSwap)
        declarations_.getRequirements().add(ir::getOpcodeInfo(static_cast<Opcode>(wordAt(1))).capability);
}

}  // namespace shadercook::spirv
