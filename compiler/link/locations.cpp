// Checks the explicit locations for overlaps, and assigns the missing ones.
#include <algorithm>
#include <optional>

#include "link/passes.h"
#include "support/slot_allocator.h"
#include "tree/execution_modes.h"
#include "types/layout.h"

namespace shadercook::linking {

namespace {

constexpr uint32_t kAllComponents = 0xF;

// The locations of the inputs, the outputs, or OpenGL's default-block uniforms.
class LocationSpace {
public:
    LocationSpace(Context& context, spv::StorageClass storage)
        : context_(context), types_(context.types), storage_(storage) {}

    // Records the explicit locations, and returns the variables that have none.
    List<Variable*> recordExplicitLocations(const Program& program, std::span<Variable* const> variables) {
        List<Variable*> unassigned;
        for (const Variable* declared : variables) {
            Variable* variable = program.variableById[declared->id];
            if (variable != nullptr && variable->storage == storage_ && needsLocation(*variable) &&
                !recordExplicitLocation(*variable)) {
                unassigned.push(context_.arena, variable);
            }
        }
        std::ranges::sort(ranges_, {}, [](const LocationRange& range) { return std::pair(range.first, range.order); });
        return unassigned;
    }

    void assignMissingLocations(const Program& program) {
        const List<Variable*> unassigned = recordExplicitLocations(program, program.globals.span());
        if (context_.options->stage != Stage::Library) {
            reportOverlaps();
        } else {
            // Each entry point of a library has its own location space.
            for (const EntryPoint& entry : program.entryPoints) {
                LocationSpace entrySpace(context_, storage_);
                entrySpace.recordExplicitLocations(program, entry.locationVariables.span());
                entrySpace.reportOverlaps();
            }
        }
        if (unassigned.empty()) return;
        SlotAllocator allocator;
        for (const LocationRange& range : ranges_) allocator.reserve(storage_, range.first, range.end - range.first);
        for (Variable* variable : unassigned) allocateLocation(allocator, *variable);
    }

private:
    struct LocationRange {
        uint32_t first, end, components, index, order;
        Type type;
        QualifierFlags interpolation;
        Name name;
        SourceLoc loc;

        // A 64-bit vector may take two locations. Bits 4 to 7 of `components` then describe the second.
        uint32_t getComponentsAt(uint32_t location) const {
            return components > kAllComponents && (location - first) % 2 == 1 ? components >> 4
                                                                              : components & kAllComponents;
        }
    };

    bool needsLocation(const Variable& variable) const {
        const StructInfo* block = types_.getBlockInfo(variable.type);
        // Task memory needs no location, but glslang assigns one to each taskNV block.
        const bool isNumbered = context_.options->autoLocations && !variable.flags.has(VariableFlag::Internal);
        if (variable.qualifiers.flags.has(Qualifier::PerTask)) return isNumbered;
        return !variable.qualifiers.isBuiltIn() &&
               (block == nullptr || (!block->members.empty() && !block->members[0].qualifiers.isBuiltIn()));
    }

    uint32_t getLocationCount(Type type) const {
        return storage_ == spv::StorageClassUniformConstant ? getUniformLocationCount(type)
                                                            : countLocations(types_, type);
    }

    // A uniform occupies one location per scalar, vector, matrix or opaque handle.
    uint32_t getUniformLocationCount(Type type) const {
        if (type.isArray()) return types_.getElementCount(type) * getUniformLocationCount(types_.getElementType(type));
        if (!type.isStruct() || types_.getScalarCount(type) > UINT16_MAX)
            return types_.getScalarCount(type) > UINT16_MAX ? UINT16_MAX : 1;
        uint32_t count = 0;
        for (const Member& member : types_.getMembers(type)) count += getUniformLocationCount(member.type);
        return count;
    }

    uint32_t addRange(uint32_t location, const Qualifiers& qualifiers, Type type, Name name, SourceLoc loc) {
        constexpr QualifierFlags kInterpolation{Qualifier::Flat, Qualifier::NoPerspective, Qualifier::Centroid,
                                                Qualifier::Sample, Qualifier::Patch};
        const Type element = types_.stripArrays(type);
        uint32_t components = kAllComponents;
        if (element.isScalarOrVector() && storage_ != spv::StorageClassUniformConstant) {
            const uint32_t width =
                element.getRowCount() * (getBitWidth(getCanonicalScalar(element.getScalar())) == 64 ? 2 : 1);
            components = ((1U << width) - 1) << (qualifiers.component < 4 ? qualifiers.component : 0);
        }
        ranges_.push(
            context_.arena,
            {location, location + getLocationCount(type), components, qualifiers.index == kUnset ? 0 : qualifiers.index,
             static_cast<uint32_t>(ranges_.size()), element, qualifiers.flags & kInterpolation, name, loc});
        return ranges_.back().end;
    }

    bool recordExplicitLocation(const Variable& variable) {
        const StructInfo* block = types_.getBlockInfo(variable.type);
        const auto hasLocation = [](const Member& member) { return member.qualifiers.location != kUnset; };
        uint32_t next = variable.qualifiers.location;
        if (block != nullptr && std::ranges::any_of(block->members, hasLocation)) {
            for (const Member& member : block->members) {
                if (hasLocation(member)) next = member.qualifiers.location;
                if (next != kUnset)
                    next = addRange(next, member.qualifiers, stripViewArray(types_, member), member.name, member.loc);
            }
        } else if (next != kUnset) {
            addRange(next, variable.qualifiers, getLocationType(types_, variable), getLinkName(types_, variable),
                     variable.loc);
        }
        return next != kUnset;
    }

    // Returns the suffix of the error message, or null if there is no conflict. Variables that use different
    // components of one location must have the same component type and interpolation.
    static const char* findConflict(const LocationRange& a, const LocationRange& b) {
        if (a.index != b.index) return nullptr;
        for (uint32_t location = b.first; location < std::min({a.end, b.end, b.first + 2}); ++location) {
            if ((a.getComponentsAt(location) & b.getComponentsAt(location)) != 0) return "";
        }
        const Scalar x = getCanonicalScalar(a.type.getScalar());
        const Scalar y = getCanonicalScalar(b.type.getScalar());
        if (isFloat(x) != isFloat(y) || getBitWidth(x) != getBitWidth(y))
            return ", which has a different component type";
        return a.interpolation != b.interpolation ? ", which has different interpolation qualifiers" : nullptr;
    }

    void reportOverlaps() const {
        for (const LocationRange* a = ranges_.begin(); a != ranges_.end(); ++a) {
            for (const LocationRange* b = a + 1; b != ranges_.end() && b->first < a->end; ++b) {
                const char* reason = findConflict(*a, *b);
                if (reason == nullptr) continue;
                const auto [earlier, later] = a->order < b->order ? std::pair(a, b) : std::pair(b, a);
                context_.diags
                    .error(later->loc, "'{}' shares location {} with '{}'{}", context_.names[later->name], b->first,
                           context_.names[earlier->name], reason)
                    .note(earlier->loc, "'{}' is declared here", context_.names[earlier->name]);
                break;
            }
        }
    }

    // Automatic locations increase in declaration order; a gap that one variable skips is not filled by a later one.
    void allocateLocation(SlotAllocator& allocator, Variable& variable) {
        const bool isOpaque = types_.getProperties(variable.type).has(TypeProperty::Opaque);
        if (!context_.options->autoLocations) {
            if (isOpaque) return;
            context_.diags.error(variable.loc,
                                 "variable '{}' needs a location, such as 'layout(location = 0)', because automatic "
                                 "locations are disabled",
                                 context_.names[getLinkName(types_, variable)]);
        }
        const uint32_t count = getLocationCount(getLocationType(types_, variable));
        const std::optional<uint32_t> location = allocator.allocate(storage_, count, nextLocation_);
        if (!location) {
            context_.diags.error(variable.loc, "there is no range of {} free locations for '{}'", count,
                                 context_.names[getLinkName(types_, variable)]);
            return;
        }
        variable.qualifiers.location = *location;
        nextLocation_ = *location + count;
        variable.flags.add(VariableFlag::AutoLocation);
    }

    Context& context_;
    const TypeTable& types_;
    spv::StorageClass storage_;
    List<LocationRange> ranges_;
    uint32_t nextLocation_ = 0;
};

}  // namespace

void assignLocations(Context& context, Program& program) {
    LocationSpace(context, spv::StorageClassInput).assignMissingLocations(program);
    LocationSpace(context, spv::StorageClassOutput).assignMissingLocations(program);
    if (context.options->stage == Stage::Fragment)
        LocationSpace(context, newspv::StorageClassTileImageEXT).assignMissingLocations(program);
    if (context.options->target.api == Api::OpenGl)
        LocationSpace(context, spv::StorageClassUniformConstant).assignMissingLocations(program);
}

}  // namespace shadercook::linking
