// Sizes each implicitly sized array, from the stage layout or from the highest constant index in any unit.
#include <algorithm>

#include "link/passes.h"
#include "tree/execution_modes.h"

namespace shadercook::linking {

namespace {

class ArraySizer {
public:
    ArraySizer(Context& context, const Program& program)
        : context_(context), types_(context.types), program_(program) {}

    void sizeVariable(Variable& variable) {
        variable_ = &variable;
        if (variable.flags.has(VariableFlag::PerVertex) && variable.type.isArray()) {
            sizePerVertexArray(context_, program_.entryPoints[0].stage, program_.entryPoints[0].layout, variable);
        }
        if (variable.implicitExtents.empty() && !types_.getProperties(variable.type).has(TypeProperty::Unsized)) return;
        std::ranges::sort(variable.implicitExtents, {},
                          [](const ImplicitExtent& extent) { return std::pair(extent.member, extent.range.first); });

        const bool isDescriptor = variable.storage == spv::StorageClassUniformConstant ||
                                  variable.storage == spv::StorageClassUniform ||
                                  variable.storage == spv::StorageClassStorageBuffer;
        variable.type = sizeArrayType(variable.type, kUnset,
                                      isDescriptor ? RuntimeSizePolicy::IfIndexedAtRunTime : RuntimeSizePolicy::Never);
        const Type element = types_.stripArrays(variable.type);
        if (!element.isStruct()) return;

        StructInfo block = types_.getStructInfo(element);
        const bool isBuffer = variable.storage == spv::StorageClassStorageBuffer;
        const bool isUniform = variable.storage == spv::StorageClassUniform;
        const RuntimeSizePolicy lastMemberPolicy = isBuffer    ? RuntimeSizePolicy::Always
                                                   : isUniform ? RuntimeSizePolicy::IfIndexedAtRunTime
                                                               : RuntimeSizePolicy::Never;
        const std::span<const Member> declared = block.members;
        for (uint32_t i = 0; i < declared.size(); ++i) {
            const Type type = sizeArrayType(declared[i].type, i,
                                            i + 1 == declared.size() ? lastMemberPolicy : RuntimeSizePolicy::Never);
            if (type == declared[i].type) continue;
            if (block.members.data() == declared.data()) block.members = context_.arena.copy(declared);
            block.members[i].type = type;
        }
        if (block.members.data() != declared.data())
            variable.type = types_.replaceElement(variable.type, types_.addStruct(block));
    }

private:
    enum class RuntimeSizePolicy : uint8_t { Never, IfIndexedAtRunTime, Always };

    Type sizeArrayType(Type type, uint32_t member, RuntimeSizePolicy policy) {
        if (!type.isArray()) return type;
        ArrayInfo info = types_.getArrayInfo(type);
        ImplicitExtent longest;
        const ImplicitExtent* dynamicAccess = nullptr;
        for (const ImplicitExtent& extent :
             std::ranges::equal_range(variable_->implicitExtents, member, {}, &ImplicitExtent::member)) {
            if (extent.length > longest.length) longest = extent;
            if (extent.indexedAtRunTime) dynamicAccess = &extent;
        }
        if (info.size == ArraySize::Fixed && longest.length > info.length) {
            context_.diags
                .error(longest.range, "index {} is out of range for type '{}'", longest.length - 1,
                       context_.getTypeName(type))
                .note(variable_->loc, "the array is declared here");
        }
        if (info.size != ArraySize::Implicit) return type;

        if (policy == RuntimeSizePolicy::Always ||
            (policy == RuntimeSizePolicy::IfIndexedAtRunTime && dynamicAccess != nullptr)) {
            return types_.getArray({info.element, 0, ArraySize::Runtime});
        }
        if (dynamicAccess != nullptr) {
            context_.diags
                .error(dynamicAccess->range,
                       "an implicitly sized array cannot be indexed with a non-constant expression")
                .note(variable_->loc, "the array is declared here");
        }
        return types_.getArray(info.element, std::max(longest.length, 1U));
    }

    Context& context_;
    TypeTable& types_;
    const Program& program_;
    Variable* variable_ = nullptr;
};

}  // namespace

void sizeArrays(Context& context, Program& program) {
    for (Variable* variable : program.globals) variable->implicitExtents = {};
    for (const TranslationUnit* unit : program.units) {
        for (const Variable* variable : unit->globals) {
            for (const ImplicitExtent& extent : variable->implicitExtents) {
                program.variableById[variable->id]->implicitExtents.push(context.arena, extent);
            }
        }
    }
    ArraySizer sizer(context, program);
    for (Variable* variable : program.globals) sizer.sizeVariable(*variable);
}

}  // namespace shadercook::linking
