#include "link/link.h"

#include "link/passes.h"

namespace shadercook {

Program link(Context& context, std::span<const TranslationUnit* const> units) {
    using namespace linking;
    Program program{units};
    for (const auto step : {mergeEntryPoints, mergeGlobals, resolveCalls, completeStageLayouts, sizeArrays,
                            completeTransformFeedback, assignBindings, assignLocations}) {
        step(context, program);
        if (context.diags.hasErrors()) break;
    }
    return program;
}

}  // namespace shadercook
