#include "ir/verify.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "ir/print.h"
#include "support/text.h"

namespace shadercook::ir {
namespace {

// Each marker and construct starts a block, named by its instruction. Blocks come after their dominators.
class Verifier {
public:
    Verifier(const Module& module, const Function& function)
        : module_(module), function_(function), infos_(function.endInst - function.firstInst) {}

    std::string run() {
        block_ = function_.firstInst;
        for (current_ = function_.firstInst; current_ < function_.endInst && violation_.empty(); ++current_) {
            const Inst& inst = module_.insts[current_];
            checkStructure(inst);
            getInfo(current_).block = block_;
            if (inst.op != spv::OpPhi && !isMarker(inst.op)) checkOperands(inst);
        }
        expect(open_.empty() && isTerminated_, "the function is not closed");
        for (current_ = function_.firstInst; current_ < function_.endInst && violation_.empty(); ++current_) {
            if (module_.insts[current_].op == spv::OpPhi) checkPhi(module_.insts[current_]);
        }
        return violation_;
    }

private:
    struct InstInfo {
        uint32_t block = 0;
        uint32_t dominator = kUnset;  // Of a block; kUnset if it is unreachable
        std::vector<uint32_t> edges;  // The predecessor edges of a block
    };
    struct OpenRegion {
        uint32_t opener, region;
    };

    InstInfo& getInfo(uint32_t index) { return infos_[index - function_.firstInst]; }

    void expect(bool condition, std::string_view violation) {
        if (!condition && violation_.empty()) violation_ = formatText("%{}: {}", current_, violation);
    }

    void addEdge(uint32_t target) {
        InstInfo& info = getInfo(target);
        info.edges.push_back(current_);
        if (target < current_) return;
        info.dominator = info.dominator == kUnset ? block_ : findCommonDominator(info.dominator, block_);
    }

    uint32_t findCommonDominator(uint32_t a, uint32_t b) {
        while (a != b) {
            uint32_t& later = a > b ? a : b;
            later = getInfo(later).dominator;
            if (later == kUnset) return a == kUnset ? b : a;
        }
        return a;
    }

    void checkStructure(const Inst& inst) {
        if (isMarker(inst.op)) {
            expect(!open_.empty() && isTerminated_, "a marker follows no terminator");
            if (open_.empty()) return;
            expect(module_.insts[open_.back().region].getNextMarker() == current_, "a marker is not linked");
            open_.back().region = block_ = current_;
            if (inst.op == kEnd) open_.pop_back();
            isTerminated_ = false;
            return;
        }
        expect(!isTerminated_, "an instruction follows a terminator");
        isTerminated_ = getOpcodeInfo(inst.op).effects.kind == EffectClass::Terminator || inst.op == kSwitch;
        if (isJump(inst.op)) checkJump(inst);
        if (opensConstruct(inst.op)) enterConstruct(inst);
    }

    void enterConstruct(const Inst& opener) {
        open_.push_back({current_, current_});
        expect(module_.insts[opener.getEndMarker()].getConstruct() == current_, "a construct is not linked to its end");
        if (opener.op != kLoop) {
            for (uint32_t arm = opener.getNextMarker(); arm != opener.getEndMarker();
                 arm = module_.insts[arm].getNextMarker()) {
                addEdge(arm);
            }
        }
        if (current_ != function_.firstInst) addEdge(current_);
        block_ = current_;
    }

    void checkJump(const Inst& jump) {
        const auto target = std::find_if(open_.rbegin(), open_.rend(),
                                         [&](OpenRegion open) { return open.opener == jump.getConstruct(); });
        expect(target != open_.rend(), "a jump names no enclosing construct");
        if (!violation_.empty()) return;
        const Inst& opener = module_.insts[target->opener];
        for (auto inner = open_.rbegin(); inner != target; ++inner) {
            const Opcode crossed = module_.insts[inner->opener].op;
            const bool mayCross = crossed == kIf || (crossed == kSwitch && jump.op == kContinue);
            expect(mayCross && opener.op != kIf && jump.op <= kContinue,
                   "a jump exits a construct that it may not cross");
        }
        if (jump.op == kRepeat) addEdge(target->opener);
        if (jump.op == kContinue || jump.op == kFallthrough) addEdge(module_.insts[target->region].getNextMarker());
        if (jump.op == kBreak || (jump.op == kRepeat && jump.count > 1)) addEdge(opener.getEndMarker());
    }

    void checkUse(Value value, uint32_t user) {
        expect(static_cast<bool>(value), "an operand is missing");
        if (value.isLocal()) {
            expect(value.index() >= function_.firstLocal && value.index() < function_.endLocal,
                   "a local belongs to another function");
        }
        if (!value.isInst()) return;
        expect(value.index() >= function_.firstInst && value.index() < user, "a value is used before it is defined");
        if (!violation_.empty()) return;
        expect(!module_.getType(value).isVoid(), "an operand has no value");
        const uint32_t definingBlock = getInfo(value.index()).block;
        uint32_t block = module_.insts[user].op == kSwitch || module_.insts[user].op == kIf ? getInfo(user - 1).block
                                                                                            : getInfo(user).block;
        while (block != kUnset && block > definingBlock) block = getInfo(block).dominator;
        expect(block == definingBlock || block == kUnset, "a definition does not dominate its use");
    }

    void checkOperands(const Inst& inst) {
        const size_t first = opensConstruct(inst.op) ? size_t{Inst::kSelector} : isJump(inst.op) ? 1 : 0;
        for (const Value operand : inst.operands().subspan(first)) checkUse(operand, current_);
        if (!violation_.empty() || (inst.op != spv::OpLoad && inst.op != spv::OpStore)) return;
        const Type pointee = module_.getPointerInfo(inst[0]).pointee;
        const Type accessedType = inst.op == spv::OpLoad ? inst.type : module_.getType(inst[1]);
        // Legalization removes the variables that hold an image of another format.
        const bool areImages =
            module_.context->types.stripArrays(pointee).isImage() && pointee.getKind() == accessedType.getKind();
        expect(pointee == accessedType || areImages || (pointee.isPointer() && accessedType.isPointer()),
               "the accessed type differs from the pointee type");
    }

    void checkPhi(const Inst& phi) {
        const uint32_t block = getInfo(current_).block;
        expect(current_ - 1 == block || module_.insts[current_ - 1].op == spv::OpPhi, "a phi does not start its block");
        std::vector<uint32_t> edges = getInfo(block).edges;
        if (block == function_.firstInst) edges.insert(edges.begin(), block);
        expect(phi.count == 2 * edges.size(), "a phi has the wrong number of edges");
        for (size_t edge = 0; edge < edges.size() && violation_.empty(); ++edge) {
            expect(phi[2 * edge + 1] == Value::inst(edges[edge]), "a phi names the wrong edge");
            checkUse(phi[2 * edge], edges[edge]);
            const Type type = module_.getType(phi[2 * edge]);
            expect(type == phi.type || type.isPointer(), "a phi's value has another type");
        }
    }

    const Module& module_;
    const Function& function_;
    std::vector<InstInfo> infos_;
    std::vector<OpenRegion> open_;
    uint32_t current_ = 0;
    uint32_t block_ = 0;
    bool isTerminated_ = false;
    std::string violation_;
};

}  // namespace

std::string findViolation(const Module& module) {
    for (const Function& function : module.functions) {
        if (std::string violation = Verifier(module, function).run(); !violation.empty()) return violation;
    }
    return {};
}

void verifyAfter([[maybe_unused]] std::string_view step, [[maybe_unused]] const Module& module) {
#ifndef NDEBUG
    if (module.context->diags.hasErrors()) return;
    if (const std::string violation = findViolation(module); !violation.empty()) {
        std::fputs(formatText("{}invalid IR after {}: {}\n", printModule(module), step, violation).c_str(), stderr);
        std::abort();
    }
#endif
}

}  // namespace shadercook::ir
