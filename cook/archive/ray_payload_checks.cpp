// Checks that each incoming ray payload or callable data in a pipeline has a type that some stage passes.
//
// Which trace call reaches which hit shader is decided by the shader binding table at run time, so any outgoing payload
// of the pipeline may be the match.
#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "cook/archive/passes.h"
#include "support/text.h"

namespace shadercook::packing {

namespace {

struct PayloadRef {
    // Payloads and callable data are matched separately.
    std::pair<bool, std::string_view> getTypeKey() const { return {payload->isCallableData, payload->signature}; }
    std::pair<bool, std::string_view> getStructKey() const { return {payload->isCallableData, payload->structName}; }

    const UsageGroup* group = nullptr;
    const RayPayload* payload = nullptr;
};

class RayPayloadChecker {
public:
    RayPayloadChecker(PackContext& context, VariantPairing& pairing) : context_(context), pairing_(pairing) {}

    void checkPipeline(const OrderedPipeline& pipeline) {
        const std::vector<uint32_t> shaders = pipeline.getShaders();
        // Without a ray generation shader this is a pipeline library, whose callers are elsewhere.
        if (std::ranges::none_of(shaders, [&](uint32_t shader) { return generatesRays(shader); })) return;
        pipeline_ = pipeline.name;
        callersOfType_.clear();
        outgoingOfStruct_.clear();
        std::optional<PayloadRef> firstOutgoing[2];
        for (const uint32_t shader : shaders) {
            for (const PayloadRef outgoing : getDistinctPayloads(pairing_.getWholeShader(shader))) {
                if (outgoing.payload->isIncoming) continue;
                callersOfType_[outgoing.getTypeKey()].insert(shader);
                if (!outgoing.payload->structName.empty())
                    outgoingOfStruct_.try_emplace(outgoing.getStructKey(), outgoing);
                std::optional<PayloadRef>& first = firstOutgoing[outgoing.payload->isCallableData ? 1 : 0];
                if (!first) first = outgoing;
            }
        }
        for (const uint32_t shader : shaders) {
            for (const PayloadRef incoming : getDistinctPayloads(pairing_.getWholeShader(shader))) {
                const std::optional<PayloadRef>& first = firstOutgoing[incoming.payload->isCallableData ? 1 : 0];
                if (incoming.payload->isIncoming && incoming.payload->isUsed && first) checkIncoming(incoming, *first);
            }
        }
    }

private:
    bool generatesRays(uint32_t shader) const {
        return std::ranges::contains(context_.getInterfaces(shader)[0]->declared.entryPoints, Stage::RayGeneration,
                                     &reflection::EntryPoint::stage);
    }

    const std::vector<PayloadRef>& getDistinctPayloads(GroupSetId groupSet) {
        const auto [entry, isNew] = distinctPayloads_.try_emplace(groupSet);
        if (!isNew) return entry->second;
        std::set<std::tuple<bool, bool, bool, std::string_view, std::string_view>> visited;
        for (const UsageGroup* group : pairing_.getGroups(groupSet)) {
            for (const RayPayload& payload : group->payloads) {
                if (visited
                        .emplace(payload.isIncoming, payload.isCallableData, payload.isUsed, payload.structName,
                                 payload.signature)
                        .second)
                    entry->second.push_back({group, &payload});
            }
        }
        return entry->second;
    }

    void checkIncoming(PayloadRef incoming, PayloadRef firstOutgoing) {
        const auto callers = callersOfType_.find(incoming.getTypeKey());
        if (callers == callersOfType_.end()) {
            const auto namesake = outgoingOfStruct_.find(incoming.getStructKey());
            return reportMismatch(incoming, namesake != outgoingOfStruct_.end() ? namesake->second : firstOutgoing);
        }
        // With one caller, each paired variant of it that declares this struct must give it this type.
        const uint32_t caller = *callers->second.begin();
        if (callers->second.size() != 1 || caller == incoming.group->shader || incoming.payload->structName.empty())
            return;
        if (!findRedefinition(incoming, getDistinctPayloads(pairing_.getWholeShader(caller)))) return;
        pairing_.forEachPairing(caller, incoming.group->shader, [&](GroupSetId callerGroups, GroupSetId calleeGroups) {
            for (const PayloadRef paired : getDistinctPayloads(calleeGroups)) {
                if (!paired.payload->isIncoming || !paired.payload->isUsed ||
                    paired.getTypeKey() != incoming.getTypeKey())
                    continue;
                if (const auto outgoing = findRedefinition(paired, getDistinctPayloads(callerGroups)))
                    reportMismatch(paired, *outgoing);
            }
        });
    }

    // Returns an outgoing payload with the struct name of `incoming`, from a variant that never passes its type.
    static std::optional<PayloadRef> findRedefinition(PayloadRef incoming, std::span<const PayloadRef> candidates) {
        for (const PayloadRef outgoing : candidates) {
            if (outgoing.payload->isIncoming || outgoing.payload->structName.empty() ||
                outgoing.getStructKey() != incoming.getStructKey())
                continue;
            const auto hasIncomingType = [&](const RayPayload& payload) {
                return !payload.isIncoming &&
                       PayloadRef{outgoing.group, &payload}.getTypeKey() == incoming.getTypeKey();
            };
            if (std::ranges::none_of(outgoing.group->payloads, hasIncomingType)) return outgoing;
        }
        return std::nullopt;
    }

    static std::string describeType(const RayPayload& payload) {
        constexpr size_t kMaxSignatureLength = 200;
        return formatText("'{}{}{{{}{}}}'", payload.structName, payload.structName.empty() ? "" : " ",
                          payload.signature.substr(0, kMaxSignatureLength),
                          payload.signature.size() > kMaxSignatureLength ? "..." : "");
    }

    void reportMismatch(PayloadRef incoming, PayloadRef outgoing) {
        const std::string_view kind = incoming.payload->isCallableData ? "callable data" : "ray payload";
        context_.reportError(
            {{incoming.group},
             formatText("in pipeline '{}', incoming {} '{}' of {} has type {}, which matches no outgoing {}", pipeline_,
                        kind, incoming.payload->name, context_.describeVariant(*incoming.group),
                        describeType(*incoming.payload), kind),
             incoming.payload},
            {{outgoing.group},
             formatText("{} passes type {}", context_.describeVariant(*outgoing.group),
                        describeType(*outgoing.payload)),
             outgoing.payload});
    }

    PackContext& context_;
    VariantPairing& pairing_;
    std::map<GroupSetId, std::vector<PayloadRef>> distinctPayloads_;

    // For the current pipeline.
    std::string_view pipeline_;
    std::map<std::pair<bool, std::string_view>, std::set<uint32_t>> callersOfType_;
    std::map<std::pair<bool, std::string_view>, PayloadRef> outgoingOfStruct_;
};

}  // namespace

void checkRayPayloads(PackContext& context, VariantPairing& pairing, std::span<const OrderedPipeline> pipelines) {
    RayPayloadChecker checker(context, pairing);
    for (const OrderedPipeline& pipeline : pipelines) checker.checkPipeline(pipeline);
}

}  // namespace shadercook::packing
