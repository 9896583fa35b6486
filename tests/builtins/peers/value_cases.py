"""The calls that value_sweep.py compares, with the scalar types at which it tries each."""

from value_sweep import ValueCase

FLOATS = "f16 f32 f64"
SIGNED = "i16 i32 i64"
INTEGERS = f"{SIGNED} u16 u32 u64"
NUMBERS = f"{FLOATS} {INTEGERS}"
ALL_TYPES = f"{NUMBERS} bool"
BYTES = "i8 u8"


def expand_calls(names: str, arguments: str) -> list[str]:
    return [f"{name}({arguments})" for name in names.split()]


SHARED_FLOAT_CASES = [
    *expand_calls("sin cos tan atan sinh cosh tanh exp exp2 radians degrees", "{small}"),
    *expand_calls("asin acos", "{unit}"),
    *expand_calls("log log2 sqrt", "{positive}"),
    *expand_calls("floor ceil trunc", "{edge}"),
    *expand_calls("isnan isinf", "{special}"),
    *expand_calls("length normalize", "{nonzero}"),
    *expand_calls("distance cross reflect", "{small}, {small}"),
    "pow({positive}, {small})", "step({edge}, {edge})", "smoothstep({small}, {large}, {edge})",
    "faceforward({small}, {small}, {nonzero})", "refract({unit}, {unit}, {positive.1})",
    "fma({small}, {nonzero}, {large})",
]
MODF_CASES = ["S3 whole; modf({edge}, whole)", "S3 whole; modf({edge}, whole); whole"]

SHARED_NUMBER_CASES = [
    *expand_calls("min max", "{edge}, {edge}"),
    "abs({edge})", "clamp({edge}, {small}, {large})", "max({edge}, {edge.1})", "dot({small}, {nonzero})",
]

HLSL_CASES = [
    (f"{FLOATS} i32", [
        *SHARED_FLOAT_CASES,
        *expand_calls("log10 rsqrt", "{positive}"),
        *expand_calls("round frac saturate", "{edge}"),
        *expand_calls("isfinite isnormal", "{special}"),
        "rcp({nonzero})", "atan2({small}, {nonzero})", "fmod({small}, {nonzero})", "ldexp({small}, {small})",
        "lerp({small}, {large}, {unit})", "pow({positive}, 2)",
        "determinant(matrix<S, 3, 3>({small}, {nonzero}, {positive}))",
        "dot2add({large.2} * 2, {large.2} * 2, {small.1:f32})",
    ]),
    # At the other types DXC crashes or writes invalid SPIR-V.
    ("f16 f32", [*MODF_CASES, "S3 sine, cosine; sincos({small}, sine, cosine); sine - 3 * cosine"]),
    (f"{FLOATS} i32 u16 u32 u64 bool", ["sign({edge})"]),
    ("u16 u32 u64 i32 i64", ["reversebits({edge})"]),
    ("f32", ["S3 exponent; frexp({edge}, exponent)", "S3 exponent; frexp({edge}, exponent); exponent",
             "dst({small.4}, {nonzero.4}).yzw", "lit({unit.1}, {unit.1}, 1).xyz"]),
    (FLOATS, [*expand_calls("min max", "{special}, {special}"), "f32tof16({edge})", "f32tof16({special})"]),
    (ALL_TYPES, [
        *SHARED_NUMBER_CASES,
        *expand_calls("any all", "{edge}"),
        *expand_calls("and or", "{edge}, {edge}"),
        *expand_calls("asfloat asint asuint asfloat16 asint16 asuint16", "{large}"),
        *(f"max({{positive}}, {other})"
          for other in ("3", "2.5", "{positive:i32}", "{positive:u32}", "{positive:f16}")),
        *(f"({target}3){{{'positive' if 'int' in target else 'edge'}}}"
          for target in ("float", "int", "uint64_t", "bool")),
        *(f"{{edge}} {operator} {{positive:{other}}}" for operator in "+<" for other in ("u16", "u32")),
        "select({small:bool}, {edge}, {edge})", "mad({small}, {nonzero}, {large})",
        "mul({small}, {nonzero})", "mul({small.1}, {nonzero})",
        "mul({small.2}, matrix<S, 2, 3>({nonzero}, {positive}))",
        "mul(matrix<S, 2, 3>({nonzero}, {positive}), {small})",
        "mul(matrix<S, 2, 3>({nonzero}, {small}), matrix<S, 3, 2>({positive}, {small}))[1]",
        "transpose(matrix<S, 2, 3>({edge}, {small}))[2]", "bytes.Load<S3>(lane * 8)",
        "scratch.Store<S>(SLOT * 16 + 8, {edge.1}); scratch.Load2(SLOT * 16 + 8)",
    ]),
    (INTEGERS, [
        *expand_calls("countbits firstbitlow firstbithigh", "{edge}"),
        *(f"uint({name}({{edge.4}}))" for name in ("pack_u8", "pack_s8")),
        "dot({edge}, {edge})", "mad({edge}, {edge}, {edge})", "{edge} << {edge}", "{edge} >> {edge}",
    ]),
    ("i16 i32", [f"uint({name}({{edge.4}}))" for name in ("pack_clamp_u8", "pack_clamp_s8")]),
    ("u32", [
        *(f"unpack_{name}({{edge.1}}).{lanes}"
          for name in ("u8u16", "s8s16", "u8u32", "s8s32") for lanes in ("xyz", "w")),
        *(f"msad4({{edge.1}}, {{edge.2}}, {{large.4}}).{lanes}" for lanes in ("xyz", "w")),
        "f16tof32({edge} | 0x400u)", "asdouble({edge}, {large} << 16 | 0x40000000u)", "AddUint64({edge.2}, {edge.2})",
        "AddUint64({edge.4}, {edge.4}).yzw", "uint3 low, high; asuint({edge:f64} / 4, low, high); low ^ high",
        "dot4add_u8packed({edge.1}, {edge.1}, {edge.1})", "dot4add_i8packed({edge.1}, {edge.1}, {edge.1:i32})",
        "D3DCOLORtoUBYTE4({unit.4:f32}).xyz", "D3DCOLORtoUBYTE4({unit.4:f32}).w",
        "bytes.Load(lane * 4)", "bytes.Load2(lane * 4)", "bytes.Load3(lane * 4)", "bytes.Load4(lane * 4).yzw",
        "bytes.Load<uint16_t3>(lane * 2)", "bytes.Load<uint2x3>(lane * 4)[1]",
        "scratch.Store2(SLOT * 16, {positive.2:f32}); scratch.Load2(SLOT * 16)",
        "scratch.Store(SLOT * 16, {positive.1:f32}); scratch.Load(SLOT * 16)",
        "max(1, 2)", "abs(-3)", "max(1, 2.5)", "sqrt(4)", "asuint(1.5)", "asfloat(0x40000000)", "countbits(255)",
        "firstbithigh(-8)", "max(3000000000, 1)", "sign(-2)", "select({small.1:bool}, 1, 2)",
    ]),
]

GLSL_CASES = [
    (f"{FLOATS} i32", [
        *SHARED_FLOAT_CASES, *MODF_CASES,
        *expand_calls("acosh inversesqrt", "{positive}"),
        *expand_calls("round roundEven fract", "{edge}"),
        "asinh({small})", "atanh({unit} * S(0.5))", "atan({small}, {nonzero})", "mod({small}, {nonzero})",
        "mod({small}, {nonzero.1})", "ldexp({small}, {small:i32})", "mix({small}, {large}, {unit})",
        "mix({small}, {large}, {unit.1})", "step({edge.1}, {edge})", "smoothstep({small.1}, {large.1}, {edge})",
        "ivec3 exponent; frexp({edge}, exponent)", "ivec3 exponent; frexp({edge}, exponent); exponent",
        "outerProduct({small}, {nonzero.2})[1]", "transpose(outerProduct({small}, {nonzero.2}))[2]",
        "matrixCompMult(outerProduct({small}, {nonzero}), outerProduct({unit}, {positive}))[1]",
    ]),
    (f"{ALL_TYPES} {BYTES}", [
        *SHARED_NUMBER_CASES,
        *expand_calls("lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual", "{edge}, {edge}"),
        "sign({edge})", "mix({edge}, {edge}, {small:bool})", "clamp({edge}, {small.1}, {large.1})",
        "max({positive}, {positive:i32})", "min({positive}, 2.5)", "vec3({edge})", "bvec3({edge})",
    ]),
    (f"{INTEGERS} {BYTES}", [
        *expand_calls("pack16 pack32 pack64 dotEXT", "{edge.2}"), *expand_calls("pack32 pack64", "{edge.4}"),
        *expand_calls("unpack8 unpack16 unpack32", "{edge.1}"),
        "i64vec3({edge})", "u16vec3({edge})",
    ]),
    # At other widths glslc writes instructions that Vulkan forbids. HLSL's cases cover the same expansions.
    ("i32 u32", expand_calls("bitCount findLSB findMSB bitfieldReverse", "{edge}")),
    (f"i16 u16 i32 u32 {BYTES}", ["bitfieldExtract({edge}, {count.1:i32}, {count.1:i32})",
                                  "bitfieldInsert({edge}, {edge}, {count.1:i32}, {count.1:i32})"]),
    ("u32", [
        "S3 carry; uaddCarry({edge}, {edge}, carry)", "S3 carry; uaddCarry({edge}, {edge}, carry); carry",
        "S3 borrow; usubBorrow({edge}, {edge}, borrow)", "S3 borrow; usubBorrow({edge}, {edge}, borrow); borrow",
        "S3 high, low; umulExtended({edge}, {edge}, high, low); high * 3u + low",
        "ivec3 high, low; imulExtended({edge:i32}, {edge:i32}, high, low); high * 3 + low",
        *expand_calls("unpackUnorm2x16 unpackSnorm2x16 unpackHalf2x16 unpackFloat2x16 unpackUint2x16", "{edge.1}"),
        "unpackUnorm4x8({edge.1}).yzw", "unpackSnorm4x8({edge.1}).xzw", "unpackInt2x16({edge.1:i32})",
        "unpackInt4x16({edge.1:i64}).yzw", "unpackUint4x16({edge.1:u64}).xyw", "unpackInt2x32({edge.1:i64})",
        "unpackUint2x32({edge.1:u64})", "packInt2x16({edge.2:i16})", "packUint2x16({edge.2:u16})",
        "packInt4x16({edge.4:i16})", "packUint4x16({edge.4:u16})", "packInt2x32({edge.2:i32})",
        "packUint2x32({edge.2})",
        "packDouble2x32({edge.2} >> 8 | 0x40000000u)", "uintBitsToFloat({edge})", "intBitsToFloat({edge:i32})",
        "int64BitsToDouble({edge:i64})", "uint64BitsToDouble({edge:u64})", "int16BitsToFloat16({edge:i16})",
        "uint16BitsToFloat16({edge:u16})", *expand_calls("any all not", "{edge:bool}"),
    ]),
    ("f32", [
        *expand_calls("packUnorm2x16 packSnorm2x16 packHalf2x16", "{edge.2}"),
        *expand_calls("packUnorm4x8 packSnorm4x8", "{unit.4}"),
        *expand_calls("floatBitsToInt floatBitsToUint", "{special}"),
        *expand_calls("doubleBitsToInt64 doubleBitsToUint64", "{edge:f64}"),
        *expand_calls("float16BitsToInt16 float16BitsToUint16", "{edge:f16}"),
        "packFloat2x16({edge.2:f16})", "unpackDouble2x32({edge.1:f64})",
        "determinant(mat3({small}, {nonzero}, {positive}))", "inverse(mat2({large.1}, {unit.2}, {large.1}))[1]",
    ]),
]


def list_value_cases(language: str) -> list[ValueCase]:
    """Returns the cases in order of type, so that a shader reads few operands."""
    cases = [ValueCase(text, type_name) for type_names, texts in (HLSL_CASES if language == "hlsl" else GLSL_CASES)
             for type_name in type_names.split() for text in texts]
    return sorted(cases, key=lambda case: case.type_name)
