// Derives an entry point's execution modes from its attributes and parameters.
#include "tree/execution_modes.h"
#include "hlsl/attributes.h"
#include "hlsl/entry_points.h"
#include "hlsl/front_end.h"

namespace shadercook::hlsl {

namespace {

using namespace spv;

struct NamedMode {
    std::string_view name;
    spv::ExecutionMode mode;  // Max for a value that needs no execution mode
};

constexpr NamedMode kDomains[] = {
    {"tri", ExecutionModeTriangles}, {"quad", ExecutionModeQuads}, {"isoline", ExecutionModeIsolines}};
constexpr NamedMode kPartitionings[] = {{"integer", ExecutionModeSpacingEqual},
                                        {"fractional_even", ExecutionModeSpacingFractionalEven},
                                        {"fractional_odd", ExecutionModeSpacingFractionalOdd}};
constexpr NamedMode kHullTopologies[] = {{"point", ExecutionModePointMode},
                                         {"line", ExecutionModeMax},
                                         {"triangle_cw", ExecutionModeVertexOrderCw},
                                         {"triangle_ccw", ExecutionModeVertexOrderCcw}};
constexpr NamedMode kMeshTopologies[] = {{"point", ExecutionModeOutputPoints},
                                         {"line", ExecutionModeOutputLinesEXT},
                                         {"triangle", ExecutionModeOutputTrianglesEXT}};

struct InputPrimitive {
    Modifier modifier;
    spv::ExecutionMode mode;
    uint32_t vertices;
};

constexpr InputPrimitive kInputPrimitives[] = {{Modifier::Point, ExecutionModeInputPoints, 1},
                                               {Modifier::Line, ExecutionModeInputLines, 2},
                                               {Modifier::Triangle, ExecutionModeTriangles, 3},
                                               {Modifier::LineAdj, ExecutionModeInputLinesAdjacency, 4},
                                               {Modifier::TriangleAdj, ExecutionModeInputTrianglesAdjacency, 6}};

constexpr spv::ExecutionMode kStreamModes[] = {ExecutionModeOutputPoints, ExecutionModeOutputLineStrip,
                                               ExecutionModeOutputTriangleStrip};

constexpr std::pair<AttributeKind, spv::ExecutionMode> kFragmentModes[] = {

    {AttributeKind::PostDepthCoverage, ExecutionModePostDepthCoverage},
    {AttributeKind::PostDepthCoverage, ExecutionModeEarlyFragmentTests},
    {AttributeKind::IncludeHelperLanes, newspv::ExecutionModeMaximallyReconvergesKHR},
    {AttributeKind::IncludeHelperLanes, newspv::ExecutionModeRequireFullQuadsKHR}};

class ExecutionModeBuilder {
public:
    ExecutionModeBuilder(FrontEnd& fe, const FunctionDecl& functionDecl, EntryPoint& entry)
        : fe_(fe), functionDecl_(functionDecl), attributes_(functionDecl.declarator.attributes), entry_(entry) {}

    void addModes() {
        if (kWorkgroupStages.has(entry_.stage)) addWorkgroupSize();
        if (kTessellationStages.has(entry_.stage)) addNamedMode(attributes_.find(AttributeKind::Domain), kDomains);
        if (entry_.stage == Stage::TessControl) addHullModes();
        if (entry_.stage == Stage::Geometry) addGeometryModes();
        if (entry_.stage == Stage::Mesh) addMeshModes();
        for (const Attribute& attribute : attributes_.items) {
            for (const auto& [kind, mode] : kFragmentModes) {
                if (attribute.kind == kind && entry_.stage == Stage::Fragment) addMode(mode);
            }
            if (attribute.kind == AttributeKind::ExecutionMode ||
                (attribute.kind == AttributeKind::FragmentMode && entry_.stage == Stage::Fragment))
                addMode(static_cast<spv::ExecutionMode>(attribute.numbers[0]));
            if (attribute.kind == AttributeKind::WaveSize) reportWaveSize(attribute);
            if (attribute.kind == AttributeKind::Unsupported)
                fe_.diags.error(attribute.loc, "attribute '{}' is not supported", attribute.name);
        }
        if (fe_.getHlslOptions().strictIeee) addMode(ExecutionModeSignedZeroInfNanPreserve, 32);
    }

private:
    void addMode(spv::ExecutionMode mode, uint32_t operand = kUnset) {
        if (mode != ExecutionModeMax)
            mergeMode(fe_.context, entry_.layout, {mode, operand, functionDecl_.declarator.loc});
    }

    const Attribute* requireAttribute(AttributeKind kind, std::string_view name) {
        const Attribute* attribute = attributes_.find(kind);
        if (attribute == nullptr) {
            fe_.diags.error(functionDecl_.declarator.loc, "a {} shader needs the attribute '{}'",
                            getStageName(entry_.stage), name);
        }
        return attribute;
    }

    template <size_t Count> const NamedMode* addNamedMode(const Attribute* attribute, const NamedMode (&modes)[Count]) {
        const NamedMode* row = attribute != nullptr ? findByNameIgnoringCase(modes, attribute->text) : nullptr;
        if (row != nullptr) addMode(row->mode);
        if (row == nullptr && attribute != nullptr)
            fe_.diags.error(attribute->loc, "attribute '{}' does not support the value '{}'", attribute->name,
                            attribute->text);
        return row;
    }

    void reportWaveSize(const Attribute& attribute) {
        if (entry_.stage != Stage::Compute) return reportMisplacedAttribute(fe_, attribute, "compute shaders");
        fe_.diags.warning("ignored-attribute", attribute.loc,
                          "SPIR-V cannot express 'WaveSize'; set the pipeline's required subgroup size to {}",
                          attribute.numbers[0]);
    }

    void addWorkgroupSize() {
        if (!fe_.getDialect().requiresStageAttributes && !attributes_.has(AttributeKind::NumThreads)) return;
        const Attribute* threads = requireAttribute(AttributeKind::NumThreads, "numthreads");
        for (size_t axis = 0; threads != nullptr && axis < threads->arguments.size(); ++axis) {
            Expr* size = threads->arguments[axis];
            if (threads->numbers[axis] == 0)
                fe_.diags.error(size->range, "each dimension of 'numthreads' must be at least 1");
            entry_.layout.workgroup[axis] = {threads->numbers[axis],
                                             size->isSpecConstant() ? fe_.builder.convert(size, Scalar::U32) : nullptr,
                                             size->range};
        }
    }

    void addHullModes() {
        addNamedMode(attributes_.find(AttributeKind::Partitioning), kPartitionings);
        const bool isOmitted =
            !fe_.getDialect().requiresStageAttributes && !attributes_.has(AttributeKind::OutputTopology);
        if (!isOmitted)
            addNamedMode(requireAttribute(AttributeKind::OutputTopology, "outputtopology"), kHullTopologies);
        if (const Attribute* points = requireAttribute(AttributeKind::OutputControlPoints, "outputcontrolpoints")) {
            addMode(ExecutionModeOutputVertices, points->numbers[0]);
        }
    }

    void addGeometryModes() {
        if (const Attribute* count = requireAttribute(AttributeKind::MaxVertexCount, "maxvertexcount")) {
            addMode(ExecutionModeOutputVertices, count->numbers[0]);
        }
        addMode(ExecutionModeInvocations, attributes_.getNumber(AttributeKind::Instance, 1));
        for (const ParameterDecl& parameter : functionDecl_.parameters) {
            if (const RecordDecl* record = fe_.getRecordDecl(parameter.type); record != nullptr && record->isStream()) {
                addMode(kStreamModes[static_cast<int>(record->kind) - static_cast<int>(RecordKind::PointStream)]);
            }
            for (const InputPrimitive& primitive : kInputPrimitives) {
                if (!parameter.modifiers.has(primitive.modifier)) continue;
                addMode(primitive.mode);
                if (!parameter.type.isArray()) {
                    fe_.diags.error(parameter.loc, "primitive parameter '{}' must be an array of {} vertices",
                                    fe_.getSpelling(parameter.name), primitive.vertices);
                } else if (fe_.types.getElementCount(parameter.type) > primitive.vertices) {
                    fe_.diags.warning("array-bounds", parameter.loc,
                                      "the primitive of '{}' has {} vertices, so the other elements are zero",
                                      fe_.getSpelling(parameter.name), primitive.vertices);
                }
            }
        }
    }

    void addMeshModes() {
        const NamedMode* topology =
            addNamedMode(requireAttribute(AttributeKind::OutputTopology, "outputtopology"), kMeshTopologies);
        Flags<RecordKind> seen;
        for (const ParameterDecl& parameter : functionDecl_.parameters) {
            const RecordDecl* record = fe_.getRecordDecl(parameter.type);
            if (record == nullptr || !record->isMeshOutput()) continue;
            if (seen.has(record->kind))
                fe_.diags.error(parameter.loc,
                                "mesh shader output '{}' duplicates an earlier parameter of the same kind",
                                fe_.getSpelling(parameter.name));
            seen.add(record->kind);
            const bool isVertices = record->kind == RecordKind::MeshVertices;
            addMode(isVertices ? ExecutionModeOutputVertices : ExecutionModeOutputPrimitivesEXT,
                    fe_.types.getElementCount(record->getElementType()));
            const Type indexType = fe_.types.getElementType(record->getElementType());
            if (record->kind == RecordKind::MeshIndices && topology != nullptr && indexType.isNumeric() &&
                indexType.getComponentCount() != topology - kMeshTopologies + 1) {
                fe_.diags.error(parameter.loc, "index type '{}' does not match the output topology '{}'",
                                fe_.getTypeName(indexType), topology->name);
            }
        }
        if (!seen.has(RecordKind::MeshVertices) || !seen.has(RecordKind::MeshIndices)) {
            fe_.diags.error(functionDecl_.declarator.loc, "a mesh shader needs 'out vertices' and 'out indices'");
        }
    }

    FrontEnd& fe_;
    const FunctionDecl& functionDecl_;
    const Attributes& attributes_;
    EntryPoint& entry_;
};

}  // namespace

void addExecutionModes(FrontEnd& fe, const FunctionDecl& functionDecl, EntryPoint& entry) {
    ExecutionModeBuilder(fe, functionDecl, entry).addModes();
}

std::optional<uint32_t> getPrimitiveVertexCount(Modifiers modifiers) {
    for (const InputPrimitive& primitive : kInputPrimitives) {
        if (modifiers.has(primitive.modifier)) return primitive.vertices;
    }
    return std::nullopt;
}

void addDerivativeGroup(FrontEnd& fe, EntryPoint& entry, SourceRange derivative) {
    const auto& [x, y, z] = entry.layout.workgroup;
    const bool isLinear = x.size % 4 == 0 && y.size == 1 && z.size == 1;
    if (!isLinear && (x.size % 2 != 0 || y.size % 2 != 0)) {
        if (derivative.first == SourceLoc::None) return;
        fe.diags.error(derivative, "derivatives need numthreads(4n, 1, 1), or an even number of threads in x and in y");
    }
    mergeMode(fe.context, entry.layout,
              {isLinear ? ExecutionModeDerivativeGroupLinearNV : ExecutionModeDerivativeGroupQuadsNV});
}

}  // namespace shadercook::hlsl
