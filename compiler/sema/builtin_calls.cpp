#include "sema/builtin_calls.h"

#include <algorithm>

#include "sema/builtin_resolution.h"

namespace shadercook::sema {

using builtins::Builtin;

class BuiltinCalls::Impl {
public:
    Impl(Sema& owner, const FeatureSet* unitFeatures)
        : sema(owner), features(unitFeatures), nameMember(unitFeatures != nullptr ? &Builtin::glsl : &Builtin::hlsl) {}

    template <class Visit> static void forEachRow(Visit visit) {
        using namespace builtins;
        for (const BuiltinTable table :
             {getMathBuiltins(), getBitBuiltins(), getTextureBuiltins(), getMemoryBuiltins(), getSubgroupBuiltins(),
              getStageBuiltins(), getRayBuiltins(), getHitObjectBuiltins(), getVendorRayBuiltins(),
              getVendorImageBuiltins(), getTileAndTensorBuiltins(), getCooperativeBuiltins(),
              getSmallFloatBuiltins()}) {
            for (const Builtin& row : table) visit(row);
        }
    }

    // The tables are searched on a worker's first lookup of the name.
    BuiltinRows getRows(Name name) {
        Entry& entry = entries_[name];
        if (entry.first == kUnset) {
            entry.first = static_cast<uint32_t>(rows_.size());
            const std::string_view text = sema.getSpelling(name);
            forEachRow([&](const Builtin& row) {
                if (row.*nameMember == text && !text.empty()) rows_.push_back(&row);
            });
            entry.count = static_cast<uint32_t>(rows_.size()) - entry.first;
        }
        return BuiltinRows(rows_).subspan(entry.first, entry.count);
    }

    bool isAvailable(const Builtin& row) const { return features == nullptr || features->has(row.feature); }

    Sema& sema;
    const FeatureSet* features;
    std::string_view Builtin::* nameMember;

private:
    struct Entry {
        uint32_t first = kUnset;
        uint32_t count = 0;
    };

    NameMap<Entry> entries_;
    std::vector<const Builtin*> rows_;
};

BuiltinCalls::BuiltinCalls(Sema& sema, const FeatureSet* features) : impl_(std::make_unique<Impl>(sema, features)) {}

BuiltinCalls::~BuiltinCalls() = default;

bool BuiltinCalls::exists(Name name) { return !impl_->getRows(name).empty(); }

bool BuiltinCalls::isAvailable(Name name) {
    const BuiltinRows rows = impl_->getRows(name);
    return std::any_of(rows.begin(), rows.end(), [&](const Builtin* row) { return impl_->isAvailable(*row); });
}

Expr* BuiltinCalls::checkCall(const UnresolvedCall& call, std::span<const OverloadCandidate> userOverloads) {
    return callBuiltin(impl_->sema, impl_->features, impl_->getRows(call.name), call, userOverloads);
}

void BuiltinCalls::addTypoCandidates(TypoCorrector& corrector) const {
    Impl::forEachRow([&](const Builtin& row) {
        const std::string_view name = row.*impl_->nameMember;
        if (!name.empty() && impl_->isAvailable(row)) corrector.addCandidate(name);
    });
}

}  // namespace shadercook::sema
