// The pass pipeline: rewrites and eliminates dead code until nothing changes and the module is legal.
#include "optimize/optimize.h"

#include <algorithm>

#include "ir/stored_types.h"
#include "ir/verify.h"
#include "optimize/dead_code_elimination.h"
#include "optimize/ssa_rewriter.h"

namespace shadercook {
namespace {

constexpr int kMaxPasses = 4;
constexpr int kMaxLegalizationPasses = 12;

// The first instruction that accesses a variable holding a handle, or selects a handle at run time.
const ir::Inst* findIllegalInstruction(const ir::Module& module) {
    if (!module.needsLegalization) return nullptr;
    const TypeTable& types = module.context->types;
    for (const ir::Inst& inst : module.insts) {
        const bool selectsHandle = inst.op == spv::OpPhi || inst.op == spv::OpSelect || inst.op == spv::OpFunctionCall;
        if (selectsHandle && types.containsHandles(inst.type)) return &inst;
        const bool takesPointer = inst.op == spv::OpLoad || inst.op == spv::OpStore || inst.op == spv::OpAccessChain ||
                                  inst.op == spv::OpArrayLength;
        if (!takesPointer) continue;
        const PointerInfo target = module.getPointerInfo(inst[0]);
        if (target.storage == spv::StorageClassPhysicalStorageBuffer || ir::isRayQuery(types, target.pointee)) continue;
        const bool isVariable =
            target.storage == spv::StorageClassFunction || target.storage == spv::StorageClassPrivate;
        if ((isVariable && types.containsHandles(target.pointee)) || module.getRoot(inst[0]).isUndefined())
            return &inst;
    }
    return nullptr;
}

// A second pass cannot improve straight-line code without variables.
bool isStraightLine(const ir::Module& module) {
    return module.locals.empty() && std::none_of(module.insts.begin(), module.insts.end(), [](const ir::Inst& inst) {
               return ir::opensConstruct(inst.op) || inst.type.isAggregate();
           });
}

}  // namespace

struct Optimizer::Impl {
    optimize::SsaRewriterTables tables;
    optimize::DeadCodeEliminator eliminator;
};

Optimizer::Optimizer() : impl_(std::make_unique<Impl>()) {}
Optimizer::~Optimizer() = default;

void Optimizer::run(ir::Module& module) {
    if (!module.context->options->optimize && !module.needsLegalization) return;
    for (int pass = 1;; ++pass) {
        const bool madeProgress = optimize::SsaRewriter(module, impl_->tables, pass == 1).run();
        impl_->eliminator.run(module);
        ir::verifyAfter("optimization", module);
        if (pass == 1 ? !isStraightLine(module) : madeProgress && pass < kMaxPasses) continue;
        const ir::Inst* const illegal = findIllegalInstruction(module);
        if (illegal == nullptr) return;
        if (madeProgress && pass < kMaxLegalizationPasses) continue;
        module.context->diags.error(illegal->loc, "resource expression does not resolve to a unique global resource")
            .note(illegal->loc, "to select a resource at run time, index a global array of resources");
        return;
    }
}

}  // namespace shadercook
