"""Compares the values of built-in calls with a peer's, for run-time operands and for constant ones.

A case is an expression, after optional statements, with operands written {DOMAIN}, {DOMAIN.SIZE} or {DOMAIN:TYPE}.
An operand is a vector of three of the scalar type under test, unless it says otherwise. S is that scalar type, and
S2 to S4 its vectors. Each of eight invocations takes other values from the domains, and stores up to three components
of the result with a code for its type.
"""

import itertools
import math
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sweep_tools import compile_accepted_cases, compile_shader, disassemble, run_compute
from symbolic import Evaluator

INVOCATION_COUNT = 8
CASES_PER_SHADER = 128  # Fills the 4,096 words of the runner's output buffer.
OPERAND = re.compile(r"\{(\w+)(?:\.(\d))?(?::(\w+))?\}")


@dataclass(frozen=True)
class ScalarType:
    kind: str  # f, i, u or b
    width: int
    hlsl: str
    glsl: str
    glsl_prefix: str

    def spell(self, language: str, size: int) -> str:
        if language == "hlsl":
            return self.hlsl + (str(size) if size > 1 else "")
        return f"{self.glsl_prefix}vec{size}" if size > 1 else self.glsl


TYPES = {
    "f16": ScalarType("f", 16, "half", "float16_t", "f16"), "f32": ScalarType("f", 32, "float", "float", ""),
    "f64": ScalarType("f", 64, "double", "double", "d"), "bool": ScalarType("b", 32, "bool", "bool", "b"),
    "i16": ScalarType("i", 16, "int16_t", "int16_t", "i16"), "u16": ScalarType("u", 16, "uint16_t", "uint16_t", "u16"),
    "i32": ScalarType("i", 32, "int", "int", "i"), "u32": ScalarType("u", 32, "uint", "uint", "u"),
    "i64": ScalarType("i", 64, "int64_t", "int64_t", "i64"), "u64": ScalarType("u", 64, "uint64_t", "uint64_t", "u64"),
    "i8": ScalarType("i", 8, "", "int8_t", "i8"), "u8": ScalarType("u", 8, "", "uint8_t", "u8"),
}

# Each float is exact in 16 bits. An integer type takes the values truncated, except from `edge` and `special`.
DOMAINS: dict[str, list[float]] = {
    "edge": [0.0, -0.0, 0.5, -1.5, 2.5, -7.25, 1000.5, -60000.0],
    "special": [math.nan, math.inf, -math.inf, -0.0, 0.75, -3.0, 2.0 ** -14, 65504.0],
    "small": [0.0, 1.0, -0.5, 2.5, -3.0, 0.125, 5.0, -1.75],
    "unit": [0.0, 1.0, -1.0, 0.5, -0.25, 0.875, -0.625, 0.0625],
    "positive": [1.0, 2.0, 1.5, 3.25, 7.0, 4.5, 5.0, 3.0],
    "nonzero": [1.0, -2.0, 4.0, -3.0, 7.0, 1.25, -5.5, 9.0],
    "large": [10.0, 11.5, 12.0, 20.0, 33.0, 64.0, 100.0, 127.0],
    "count": [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0],
}


@dataclass(frozen=True)
class ValueCase:
    text: str
    type_name: str

    def __str__(self) -> str:
        return f"{self.type_name} {self.text}"


def get_domain_bits(domain: str, scalar: ScalarType) -> list[int]:
    """Returns the domain's values as 32-bit floats' bits, or as integers modulo 2^64."""
    if scalar.kind == "f":
        return [struct.unpack("I", struct.pack("f", value))[0] for value in DOMAINS[domain]]
    if scalar.kind == "b":
        return [0, 1, 1, 0, 1, 0, 0, 1]
    if domain not in ("edge", "special"):
        return [abs(int(value)) if scalar.kind == "u" else int(value) % 2 ** 64 for value in DOMAINS[domain]]
    sign_bit = 1 << scalar.width - 1
    values = [0, 1, -1, sign_bit, sign_bit - 1, -40, 1 << scalar.width // 2, 0x9E3779B97F4A7C10]
    return [value % 2 ** scalar.width for value in values]


def generate_encoders(language: str) -> Iterator[str]:
    """Yields the overloads of encode(), which returns three components as words, and the type's code."""
    uint3, uint4, float3, as_uint = (("uint3", "uint4", "float3", "asuint") if language == "hlsl"
                                     else ("uvec3", "uvec4", "vec3", "floatBitsToUint"))
    for index, scalar in enumerate(TYPES.values()):
        if language == "hlsl" and not scalar.hlsl:
            continue
        words = (f"{as_uint}({float3}(w))" if scalar.kind == "f" else
                 f"{uint3}(w) + {uint3}(w >> 32) * 40503u" if scalar.width == 64 else f"{uint3}(w)")
        vector = scalar.spell(language, 3)
        for size, components in enumerate(("v, v, v", "v, v.x", "v"), 1):
            yield (f"{uint4} encode({scalar.spell(language, size)} v) "
                   f"{{ {vector} w = {vector}({components}); return {uint4}({words}, {index * 10 + size}u); }}")


class ShaderGenerator:
    def __init__(self, language: str) -> None:
        self.language = language
        self.input_words: list[int] = []
        self._table_offsets: dict[tuple[str, str], int] = {}

    def generate_runtime(self, cases: Sequence[ValueCase]) -> str:
        declarations: dict[str, str] = {}
        lines = [self._generate_case(case, f"{index * INVOCATION_COUNT}u + lane", None, declarations) + f" // {index}"
                 for index, case in enumerate(cases)]
        return self._wrap([*declarations.values(), *lines])

    def generate_constant(self, cases: Sequence[ValueCase]) -> str:
        return self._wrap([self._generate_case(case, f"{index * INVOCATION_COUNT + lane}u", lane, {})
                           for index, case in enumerate(cases) for lane in range(INVOCATION_COUNT)])

    def _wrap(self, lines: list[str]) -> str:
        if self.language == "hlsl":
            header = ["RWStructuredBuffer<uint4> results : register(u0); RWByteAddressBuffer scratch : register(u0);",
                      "StructuredBuffer<uint2> inputs : register(t1); ByteAddressBuffer bytes : register(t1);"]
            main = f"[numthreads({INVOCATION_COUNT}, 1, 1)] void main(uint lane : SV_GroupIndex) {{"
        else:
            extensions = ["EXT_shader_explicit_arithmetic_types", "EXT_integer_dot_product", "EXT_expect_assume"]
            header = ["#version 460", *(f"#extension GL_{name} : enable" for name in extensions),
                      "layout(binding = 0) buffer Results { uvec4 results[]; };",
                      "layout(binding = 1) readonly buffer Inputs { uvec2 inputs[]; };"]
            main = f"layout(local_size_x = {INVOCATION_COUNT}) in; void main() {{ uint lane = gl_LocalInvocationIndex;"
        return "\n".join([*header, *generate_encoders(self.language), main, *lines, "}\n"])

    def _generate_case(self, case: ValueCase, slot: str, lane: int | None, declarations: dict[str, str]) -> str:
        positions = itertools.count()

        def generate_operand(match: re.Match[str]) -> str:
            domain, size, type_name = match[1], int(match[2] or 3), match[3] or case.type_name
            position = next(positions)
            rotations = [(position * 3 + index * (2 * position + 1)) % INVOCATION_COUNT for index in range(size)]
            scalars = [self._generate_scalar(domain, type_name, rotation, lane, declarations) for rotation in rotations]
            return f"{TYPES[type_name].spell(self.language, size)}({', '.join(scalars)})"

        scalar = TYPES[case.type_name]
        text = re.sub(r"\bS([234])?\b", lambda match: scalar.spell(self.language, int(match[1] or 1)), case.text)
        statements, separator, expression = OPERAND.sub(generate_operand, text).rpartition(";")
        return f"{{ {statements}{separator} results[{slot}] = encode({expression}); }}".replace("SLOT", f"({slot})")

    def _generate_scalar(self, domain: str, type_name: str, rotation: int, lane: int | None,
                         declarations: dict[str, str]) -> str:
        scalar = TYPES[type_name]
        bits = get_domain_bits(domain, scalar)
        if lane is not None:
            value = bits[(lane + rotation) % INVOCATION_COUNT]
            low, high = f"{value % 2 ** 32}u", f"{value >> 32}u"
        else:
            if (domain, type_name) not in self._table_offsets:
                self._table_offsets[domain, type_name] = len(self.input_words) // 2
                self.input_words += [word for value in bits for word in (value % 2 ** 32, value >> 32)]
            element = f"inputs[{self._table_offsets[domain, type_name]}u + (lane + {rotation}u & 7u)]"
            low, high = f"{element}.x", f"{element}.y"
        if scalar.kind == "f":
            source = f"{'asfloat' if self.language == 'hlsl' else 'uintBitsToFloat'}({low})"
        else:
            source = f"uint64_t({high}) << 32 | uint64_t({low})" if scalar.width == 64 else low
        spelling = scalar.spell(self.language, 1)
        if lane is not None:
            return f"{spelling}({source})"
        name = f"{domain}_{type_name}_{rotation}"
        declarations[name] = f"{spelling} {name} = {spelling}({source});"
        return name


def describe_mismatch(case: ValueCase, expected: Sequence[int], actual: Sequence[int]) -> str | None:
    """Compares two results of encode()."""
    type_names = list(TYPES)
    if expected[3] != actual[3]:
        return "expected type {}x{}, got {}x{}".format(
            *(part for code in (expected[3], actual[3]) for part in (type_names[code // 10], code % 10)))
    type_name = type_names[expected[3] // 10]
    if TYPES[type_name].kind != "f":
        return None if expected == actual else f"expected {expected[:3]}, got {actual[:3]}"
    expected_floats, actual_floats = (struct.unpack("3f", struct.pack("3I", *words[:3]))
                                      for words in (expected, actual))
    tolerance = 2e-2 if "f16" in (type_name, case.type_name) else 5e-4
    if all(math.isclose(left, right, rel_tol=tolerance, abs_tol=tolerance) or (math.isnan(left) and math.isnan(right))
           for left, right in zip(expected_floats, actual_floats)):
        return None
    return f"expected {expected_floats}, got {actual_floats}"


def read_folded_results(module: bytes) -> dict[int, list[int]]:
    """Returns the results that `module` stores as constants, by index."""
    stores = (re.fullmatch(r"OpStore\(\S*\[(\d+)\], \{([\d ]+)\}\)", effect)
              for effect in Evaluator(disassemble(module)).side_effects)
    return {int(store[1]): [int(word) for word in store[2].split()] for store in stores if store}


@dataclass
class ValueReport:
    runtime_count: int = 0
    folded_count: int = 0


def compare_values(language: str, cases: Sequence[ValueCase], report: ValueReport) -> Iterator[str]:
    """Yields a message for each case that the peer accepts and whose results differ from the peer's."""
    generator = ShaderGenerator(language)
    accepted, peer_module = compile_accepted_cases(language, "comp", "-O0", cases, generator.generate_runtime)
    assert len(accepted) <= CASES_PER_SHADER
    module = compile_shader(language, "comp", generator.generate_runtime(accepted), use_peer=False)
    expected, actual = (run_compute(each, generator.input_words) for each in (peer_module, module))
    folded = read_folded_results(
        compile_shader(language, "comp", generator.generate_constant(accepted), use_peer=False, level="-O3"))
    for index, case in enumerate(accepted):
        slots = range(index * INVOCATION_COUNT, (index + 1) * INVOCATION_COUNT)
        report.runtime_count += 1
        report.folded_count += slots[0] in folded
        computed = {slot: actual[4 * slot:4 * slot + 4] for slot in slots}
        for mode, results in (("run time", computed), ("folded", folded)):
            messages = (f"{case} ({mode}, invocation {slot % INVOCATION_COUNT}): {message}" for slot in slots
                        if slot in results
                        and (message := describe_mismatch(case, expected[4 * slot:4 * slot + 4], results[slot])))
            if message := next(messages, None):
                yield message
                break
