"""The calls that instruction_sweep.py compares. Each argument is a distinct constant, so a swap shows."""

from collections.abc import Iterator

from instruction_sweep import InstructionCase
from value_sweep import TYPES

# Components of a coordinate and of an offset or gradient, by dimensionality.
DIMENSIONS = {"1D": (1, 1), "1DArray": (2, 1), "2D": (2, 2), "2DArray": (3, 2), "3D": (3, 3), "Cube": (3, 3),
              "CubeArray": (4, 3), "2DMS": (2, 2), "2DMSArray": (3, 2), "Buffer": (1, 1)}


def spell_vector(language: str, type_name: str, size: int, first: int) -> str:
    return f"{TYPES[type_name].spell(language, size)}({', '.join(str(first + i) for i in range(size))})"


def store_result(language: str, type_name: str, size: int, call: str, *declarations: str) -> InstructionCase:
    """Returns the case that stores `call` in a global of that type. `call` may use the variable `status`."""
    spelling = TYPES[type_name].spell(language, size)
    name = f"result_{spelling}"
    text = f"{name} = {call}" if "status" not in call else f"uint status; {name} = {call}; result_uint = status"
    storage = "static " if language == "hlsl" else ""
    return InstructionCase(text, (f"{storage}{spelling} {name};", f"{storage}uint result_uint;", *declarations))


def list_hlsl_texture_cases(dimension: str, type_name: str, size: int) -> Iterator[InstructionCase]:
    coordinate_size, axis_count = DIMENSIONS[dimension]
    element = TYPES[type_name].spell("hlsl", size)
    kind = dimension if dimension == "Buffer" else f"Texture{dimension}"
    texture, image = f"texture_{dimension}_{element}", f"image_{dimension}_{element}"
    declarations = (f"{kind}<{element}> {texture};", "SamplerState regular; SamplerComparisonState comparison;")
    coordinate, position = (spell_vector("hlsl", name, coordinate_size, 10) for name in ("f32", "i32"))
    gradients = f", {spell_vector('hlsl', 'f32', axis_count, 20)}, {spell_vector('hlsl', 'f32', axis_count, 30)}"
    offset = "" if "Cube" in dimension else f", {spell_vector('hlsl', 'i32', axis_count, 1)}"
    has_levels = dimension != "Buffer" and "MS" not in dimension

    def call(result_size: int, method: str, result_type: str = type_name) -> InstructionCase:
        return store_result("hlsl", result_type, result_size, texture + method, *declarations)

    if has_levels and type_name == "f32":
        for suffix, extra in {"": "", "Bias": ", 2.5", "Grad": gradients, "Level": ", 2.5", "LevelZero": ""}.items():
            tail = ", status" if "Level" in suffix else ", 3.5, status"
            for rest in ("", offset + tail.removesuffix(", status"), offset + tail):
                if suffix != "LevelZero":
                    yield call(size, f".Sample{suffix}(regular, {coordinate}{extra}{rest})")
                if size == 1 and dimension != "3D":
                    yield call(1, f".SampleCmp{suffix}(comparison, {coordinate}, 0.25{extra}{rest})")
        for suffix in ("", "Unclamped"):
            yield call(1, f".CalculateLevelOfDetail{suffix}(regular, {spell_vector('hlsl', 'f32', axis_count, 10)})")
    if has_levels and dimension[:2] in ("2D", "Cu"):
        offsets = ", int2(1, 2), int2(3, 4), int2(5, 6), int2(7, 0)" if offset else ""
        for channel in ("", "Red", "Green", "Blue", "Alpha")[:size + 1]:
            for rest in dict.fromkeys(("", offset + ", status", offsets if channel else offset)):
                yield call(4, f".Gather{channel}(regular, {coordinate}{rest})")
                if type_name == "f32" and size == 1:
                    yield call(4, f".GatherCmp{channel}(comparison, {coordinate}, 0.25{rest})")
    if "Cube" not in dimension:
        location = spell_vector("hlsl", "i32", coordinate_size + has_levels, 10) + (", 3" if "MS" in dimension else "")
        for rest in ("", ", status") if dimension == "Buffer" else ("", offset, offset + ", status"):
            yield call(size, f".Load({location}{rest})")
        for subscript in [""] if dimension == "Buffer" else ["", ".mips[2]" if has_levels else ".sample[2]"]:
            yield call(size, f"{subscript}[u{position}]")
    if "Cube" not in dimension and "MS" not in dimension and type_name != "f16":
        declaration = f"RW{kind}<{element}> {image};"
        for access in (f"[u{position}]", f".Load({position})", f".Load({position}, status)"):
            yield store_result("hlsl", type_name, size, image + access, declaration)
        yield InstructionCase(f"{image}[u{position}] = {spell_vector('hlsl', type_name, size, 5)}", (declaration,))
    size_count = coordinate_size - ("Cube" in dimension) + ("MS" in dimension)
    for level, count in [("", size_count), *([("2, ", size_count + 1)] if has_levels else [])]:
        names = "abcd"[:count]
        case = store_result("hlsl", "u32", count, f"uint{count}({', '.join(names)})", *declarations)
        yield InstructionCase(f"uint a, b, c, d; {texture}.GetDimensions({level}{', '.join(names)}); {case.text}",
                              case.declarations)


def list_hlsl_atomic_cases() -> Iterator[InstructionCase]:
    for type_name in ("i32", "u32", "i64", "u64", "f32"):
        scalar = TYPES[type_name].hlsl
        targets = {f"buffer_{scalar}[3], ": f"RWStructuredBuffer<{scalar}> buffer_{scalar};",
                   f"shared_{scalar}, ": f"groupshared {scalar} shared_{scalar};",
                   f"image_{scalar}[uint2(1, 2)], ": f"RWTexture2D<{scalar}> image_{scalar};"}
        for operation in "Add Min Max And Or Xor Exchange CompareExchange CompareStore".split():
            if type_name == "f32" and operation != "Exchange":
                continue
            for value in ("5", f"{scalar}(5)", *(("5u", "int(5)") if type_name[1:] == "32" else ())):
                values = f"{value}, {scalar}(6)" if "Compare" in operation else value
                calls = {f"Interlocked{operation}({target}{values}": each for target, each in targets.items()}
                for call, declaration in calls.items():
                    yield InstructionCase(f"{scalar} old; {call}{')' if 'Store' in operation else ', old)'}",
                                          (declaration,))
    for operation in "Add Min Max And Or Xor Exchange CompareExchange".split():
        for value in ("5", "-5", "5u", "int(5)", "2.0"):
            values = f"{value}, 6" if "Compare" in operation else value
            yield InstructionCase(f"uint old; bytes.Interlocked{operation}(12, {values}, old)",
                                  ("RWByteAddressBuffer bytes;",))


def list_subgroup_cases(language: str) -> Iterator[InstructionCase]:
    if language == "hlsl":
        calls = [f"{name}(X)" for name in """WaveActiveSum WaveActiveProduct WaveActiveMin WaveActiveMax WavePrefixSum
                 WavePrefixProduct WaveReadLaneFirst QuadReadAcrossX QuadReadAcrossY QuadReadAcrossDiagonal""".split()]
        calls += ["WaveReadLaneAt(X, 3u)", "QuadReadLaneAt(X, 2u)"]
        calls += [f"WaveMultiPrefix{name}(X, uint4(1, 2, 3, 4))" for name in ("Sum", "Product")]
        bit_calls = [call for name in ("And", "Or", "Xor")
                     for call in (f"WaveActiveBit{name}(X)", f"WaveMultiPrefixBit{name}(X, uint4(1, 2, 3, 4))")]
        others = [("bool", 1, call) for call in ("WaveIsFirstLane()", "WaveActiveAllTrue(true)",
                                                 "WaveActiveAnyTrue(true)", "WaveActiveAllEqual(2.5f)")]
        others += [("u32", 1, call) for call in ("WaveGetLaneCount()", "WaveGetLaneIndex()",
                                                 "WaveActiveCountBits(true)", "WavePrefixCountBits(true)")]
        others += [("u32", 4, "WaveActiveBallot(true)"), ("u32", 4, "WaveMatch(7u)")]
    else:
        forms = ["subgroup{}(X)", "subgroupInclusive{}(X)", "subgroupExclusive{}(X)", "subgroupClustered{}(X, 4u)",
                 *(f"subgroupPartitioned{scan}{{}}NV(X, uvec4(1, 2, 3, 4))" for scan in ("", "Inclusive", "Exclusive"))]
        calls = [form.format(name) for form in forms for name in "Add Mul Min Max And Or Xor".split()]
        calls += [f"subgroup{name}(X, 2u)" for name in """Broadcast Shuffle ShuffleXor ShuffleUp ShuffleDown Rotate
                  QuadBroadcast""".split()]
        calls += [f"subgroup{name}(X)" for name in """BroadcastFirst QuadSwapHorizontal QuadSwapVertical
                  QuadSwapDiagonal""".split()] + ["subgroupClusteredRotate(X, 1u, 4u)"]
        bit_calls = []
        others = [("bool", 1, f"subgroup{call}") for call in ("Elect()", "All(true)", "Any(true)", "AllEqual(2.5)",
                  "InverseBallot(uvec4(1, 2, 3, 4))", "BallotBitExtract(uvec4(1, 2, 3, 4), 5u)")]
        others += [("u32", 1, f"subgroupBallot{name}(uvec4(1, 2, 3, 4))")
                   for name in "BitCount InclusiveBitCount ExclusiveBitCount FindLSB FindMSB".split()]
        others += [("u32", 4, "subgroupBallot(true)"), ("u32", 4, "subgroupPartitionNV(7u)")]
    for type_name, scalar in TYPES.items():
        if language == "glsl" or (scalar.hlsl and type_name != "bool"):
            for call in calls + (bit_calls if scalar.kind == "u" else []):
                operand = f"operand_{type_name}"
                declaration = f"{'static ' if language == 'hlsl' else ''}{scalar.spell(language, 2)} {operand};"
                yield store_result(language, type_name, 2, call.replace("(X", f"({operand}"), declaration)
    for type_name, size, call in others:
        yield store_result(language, type_name, size, call)


def list_hlsl_ray_query_cases() -> Iterator[InstructionCase]:
    declarations = ("RaytracingAccelerationStructure scene;",)
    start = ("RayQuery<RAY_FLAG_NONE> query; RayDesc ray = {float3(1, 2, 3), 4, float3(5, 6, 7), 8}; "
             "query.TraceRayInline(scene, 0, 9, ray); ")
    getters = {("u32", 1): "InstanceIndex InstanceID InstanceContributionToHitGroupIndex GeometryIndex PrimitiveIndex",
               ("f32", 2): "TriangleBarycentrics", ("f32", 3): "ObjectRayOrigin ObjectRayDirection",
               ("bool", 1): "TriangleFrontFace"}
    calls = [(*result, f"{side}{name}()") for result, names in getters.items() for name in names.split()
             for side in ("Candidate", "Committed")]
    calls += [("f32", int(shape[2]), f"{side}{name}{shape}()[1]") for side in ("Candidate", "Committed")
              for name in ("ObjectToWorld", "WorldToObject") for shape in ("3x4", "4x3")]
    calls += [("u32", 1, f"{name}()") for name in ("RayFlags", "CandidateType", "CommittedStatus")]
    calls += [("f32", 1, f"{name}()") for name in ("RayTMin", "CandidateTriangleRayT", "CommittedRayT")]
    calls += [("f32", 3, f"WorldRay{name}()") for name in ("Origin", "Direction")]
    calls += [("bool", 1, f"{name}()") for name in ("Proceed", "CandidateProceduralPrimitiveNonOpaque")]
    for type_name, size, call in calls:
        case = store_result("hlsl", type_name, size, f"query.{call}", *declarations)
        yield InstructionCase(start + case.text, case.declarations)
    for call in ("Abort()", "CommitNonOpaqueTriangleHit()", "CommitProceduralPrimitiveHit(2.5)"):
        yield InstructionCase(f"{start}query.{call}", declarations)


def list_glsl_texture_cases(dimension: str, type_name: str, is_shadow: bool) -> Iterator[InstructionCase]:
    coordinate_size, axis_count = DIMENSIONS[dimension]
    prefix = TYPES[type_name].glsl_prefix
    sampler = f"{prefix}sampler{dimension}{'Shadow' * is_shadow}"
    declaration = f"uniform {sampler} the_{sampler};"
    plain = spell_vector("glsl", "f32", coordinate_size, 10)
    coordinate = (plain if not is_shadow else f"{plain}, 0.25" if coordinate_size == 4
                  else spell_vector("glsl", "f32", max(coordinate_size + 1, 3), 10))
    gradients = f", {spell_vector('glsl', 'f32', axis_count, 20)}, {spell_vector('glsl', 'f32', axis_count, 30)}"
    offset = f", {spell_vector('glsl', 'i32', axis_count, 1)}"
    position = spell_vector("glsl", "i32", coordinate_size, 10)
    size = 1 if is_shadow else 4
    calls = []
    for suffix, extra in {"": "", "Lod": ", 2.5", "Grad": gradients}.items():
        if suffix == "Grad" and is_shadow and dimension == "CubeArray":
            continue  # GLSL has no such function, but glslc accepts it.
        for name, arguments in ((suffix, extra), (suffix + "Offset", extra + offset)):
            calls += [(size, f"texture{name}", coordinate + arguments + bias) for bias in ("", ", 1.5")]
            calls += [(size, f"textureProj{name}", spell_vector("glsl", "f32", count, 10) + arguments)
                      for count in (2, 3, 4)]
            calls += [(size, f"texture{name}ClampARB", f"{coordinate}{arguments}, 3.5")]
    offsets = ", ivec2[](ivec2(1, 2), ivec2(3, 4), ivec2(5, 6), ivec2(7, 0))"
    calls += [(4, f"textureGather{name}", plain + ", 0.25" * is_shadow + extra + component)
              for name, extra in (("", ""), ("Offset", offset), ("Offsets", offsets)) for component in ("", ", 2")]
    calls += [(4, "texelFetch", position), (4, "texelFetch", f"{position}, 2"),
              (4, "texelFetchOffset", f"{position}, 2{offset}")]
    for size, name, arguments in calls:
        case = store_result("glsl", type_name, size, f"{name}(the_{sampler}, {arguments})", declaration)
        yield InstructionCase(case.text, case.declarations, coordinate_size + ("Proj" in name))
        if "Proj" not in name and axis_count > 1 and not arguments.endswith((", 1.5", ", 2")):
            case = store_result("glsl", type_name, size, "texel", declaration)
            call = f"sparseT{name[1:].removesuffix('ARB')}ARB(the_{sampler}, {arguments}, texel)"
            yield InstructionCase(f"{TYPES[type_name].spell('glsl', size)} texel; result_uint = {call}; {case.text}",
                                  case.declarations, coordinate_size)
    size_count = coordinate_size - ("Cube" in dimension)
    for size, name, arguments in ((size_count, "Size", ""), (size_count, "Size", ", 2"), (1, "QueryLevels", ""),
                                  (1, "Samples", "")):
        yield store_result("glsl", "i32", size, f"texture{name}(the_{sampler}{arguments})", declaration)
    direction = spell_vector("glsl", "f32", axis_count, 1)
    yield store_result("glsl", "f32", 2, f"textureQueryLod(the_{sampler}, {direction})", declaration)


def list_glsl_memory_cases() -> Iterator[InstructionCase]:
    operations = "Add Min Max And Or Xor Exchange CompSwap".split()
    for type_name in "i32 u32 i64 u64 f16 f32 f64".split():
        scalar = TYPES[type_name].glsl
        targets = {f"buffer_{scalar}.value": f"buffer Buffer_{scalar} {{ {scalar} value; }} buffer_{scalar};",
                   f"shared_{scalar}": f"shared {scalar} shared_{scalar};"}
        for target, declaration in targets.items():
            for operation in operations:
                values = f"{scalar}(5), {scalar}(6)" if operation == "CompSwap" else f"{scalar}(5)"
                yield store_result("glsl", type_name, 1, f"atomic{operation}({target}, {values})", declaration)
    for type_name, image_format in (("f32", "r32f"), ("i32", "r32i"), ("u32", "r32ui")):
        for dimension, (size, _) in DIMENSIONS.items():
            image = f"{TYPES[type_name].glsl_prefix}image{dimension}"
            declaration = f"layout({image_format}) uniform {image} the_{image};"
            texel = f"the_{image}, {spell_vector('glsl', 'i32', min(size, 3), 10)}{', 3' * ('MS' in dimension)}"
            yield store_result("glsl", type_name, 4, f"imageLoad({texel})", declaration)
            yield store_result("glsl", "i32", size - ("Cube" in dimension), f"imageSize(the_{image})", declaration)
            yield InstructionCase(f"imageStore({texel}, {spell_vector('glsl', type_name, 4, 5)})", (declaration,))
            for operation in operations:
                values = "5, 6" if operation == "CompSwap" else "5"
                yield store_result("glsl", type_name, 1, f"imageAtomic{operation}({texel}, {values})", declaration)
    for name in """barrier memoryBarrier memoryBarrierBuffer memoryBarrierImage memoryBarrierShared groupMemoryBarrier
                subgroupBarrier subgroupMemoryBarrier subgroupMemoryBarrierBuffer subgroupMemoryBarrierImage
                subgroupMemoryBarrierShared""".split():
        yield InstructionCase(f"{name}()")


def list_fragment_cases(language: str) -> Iterator[InstructionCase]:
    operand = "static float2 x;" if language == "hlsl" else "vec2 x;"
    if language == "hlsl":
        for dimension in DIMENSIONS:
            for type_name, size in (("f32", 4), ("f32", 1), ("i32", 2), ("u32", 1)):
                yield from list_hlsl_texture_cases(dimension, type_name, size)
        names = "ddx ddy ddx_fine ddy_fine ddx_coarse ddy_coarse fwidth"
        yield store_result(language, "f32", 2, "mad(x, x.yx, x.xx)", operand)
    else:
        for dimension in DIMENSIONS:
            for type_name in ("f32", "i32", "u32"):
                yield from list_glsl_texture_cases(dimension, type_name, False)
            if dimension not in ("3D", "2DMS", "2DMSArray", "Buffer"):
                yield from list_glsl_texture_cases(dimension, "f32", True)
        names = " ".join(name + suffix for name in ("dFdx", "dFdy", "fwidth") for suffix in ("", "Fine", "Coarse"))
    for name in names.split():
        yield store_result(language, "f32", 2, f"{name}(x)", operand)
    yield store_result(language, "f32", 2, "fma(x, x.yx, x.xx)", operand)


def list_compute_cases(language: str) -> Iterator[InstructionCase]:
    yield from list_subgroup_cases(language)
    if language == "glsl":
        yield from list_glsl_memory_cases()
        return
    yield from list_hlsl_atomic_cases()
    yield from list_hlsl_ray_query_cases()
    for memory in ("All", "Device", "Group"):
        yield from (InstructionCase(f"{memory}MemoryBarrier{suffix}()") for suffix in ("", "WithGroupSync"))
