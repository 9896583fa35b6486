#include "builtins/nv_stages.h"

#include <algorithm>

namespace shadercook::builtins {

bool isExtensionRequested(const Options& options, std::string_view name) {
    return std::ranges::count(options.allowedExtensions, name) != 0;
}

bool usesNvRayTracing(const Options& options) {
    return isExtensionRequested(options, "SPV_NV_ray_tracing") && !isExtensionRequested(options, "SPV_KHR_ray_tracing");
}

bool usesNvMeshShading(const Options& options) {
    return (options.target.spirvMinor < 4 || isExtensionRequested(options, "SPV_NV_mesh_shader")) &&
           !isExtensionRequested(options, "SPV_EXT_mesh_shader");
}

Expr* getNvTaskPayload(Builder& build, TranslationUnit& unit, Type payload, spv::StorageClass storage) {
    Context& context = build.getContext();
    for (Variable* global : unit.globals) {
        if (global->qualifiers.flags.has(Qualifier::PerTask) && global->storage == storage &&
            context.types.getElementType(global->type) == payload)
            return build.createMember(build.createVariableRef(global), 0);
    }
    const Name name = context.names.intern("payload");
    const std::span<Member> members = context.arena.allocateArray<Member>(1);
    members[0].name = name;
    members[0].type = payload;
    const Type block = context.types.addStruct(
        {.name = name, .members = members, .isBlock = true, .layout = LayoutRule::RelaxedStd430});
    Variable* variable = build.createVariable(name, block, storage);
    variable->flags.add(VariableFlag::Internal);
    variable->qualifiers.flags = Qualifier::PerTask;
    unit.globals.push(context.arena, variable);
    return build.createMember(build.createVariableRef(variable), 0);
}

}  // namespace shadercook::builtins
