"""Compares the instructions and operands of built-in calls with a peer's, for calls that need resources or lanes.

A case is a statement that stores its result in a global. Cases that the peer rejects are skipped.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sweep_tools import compile_accepted_cases, compile_shader, disassemble
from symbolic import Evaluator

GLSL_EXTENSIONS = """
    ARB_sparse_texture2 ARB_sparse_texture_clamp EXT_texture_shadow_lod EXT_shader_explicit_arithmetic_types
    EXT_shader_atomic_int64 EXT_shader_atomic_float EXT_shader_atomic_float2 KHR_memory_scope_semantics
    KHR_shader_subgroup_vote KHR_shader_subgroup_arithmetic KHR_shader_subgroup_ballot KHR_shader_subgroup_shuffle
    KHR_shader_subgroup_shuffle_relative KHR_shader_subgroup_clustered KHR_shader_subgroup_quad
    KHR_shader_subgroup_rotate NV_shader_subgroup_partitioned EXT_shader_subgroup_extended_types_int8
    EXT_shader_subgroup_extended_types_int16 EXT_shader_subgroup_extended_types_int64
    EXT_shader_subgroup_extended_types_float16 EXT_integer_dot_product EXT_ray_query""".split()

# Spellings that mean the same.
EQUIVALENCES = {
    r", (None|SignExtend|ZeroExtend)\)": ")",  # A texel has the signedness of the image's sampled type by default.
    r"\|(SignExtend|ZeroExtend)": "",
    r"OpBitwiseOr\(0, 0\):int32": "0",  # Ray flags
    r"OpShiftRightLogical\(12, 2\):int32": "3",  # The index of a byte-address buffer's word
    r"(Barrier\(.*)3400\)": r"\g<1>2376)",  # Vulkan ignores AtomicCounterMemory.
    r"(\(shared_\w+), 1,": r"\1, 2,",  # Workgroup memory has no observer outside the workgroup scope.
}


@dataclass(frozen=True)
class InstructionCase:
    text: str
    declarations: tuple[str, ...] = ()
    coordinate_size: int | None = None  # An image instruction ignores further components, which glslc passes.


def generate_source(language: str, stage: str, cases: Sequence[InstructionCase]) -> str:
    if language == "hlsl":
        lines = ["RWStructuredBuffer<uint> markers;"]
        main = "[numthreads(4, 1, 1)] void main() {" if stage == "comp" else "void main() {"
    else:
        lines = ["#version 460", *(f"#extension GL_{name} : enable" for name in GLSL_EXTENSIONS),
                 "buffer Markers { uint elements[]; } markers;"]
        main = "void main() {"
    lines += [*dict.fromkeys(declaration for case in cases for declaration in case.declarations), main]
    marker = "markers" if language == "hlsl" else "markers.elements"
    lines += [f"{marker}[{index}] = 0u; {{ {case.text}; }} // {index}" for index, case in enumerate(cases)]
    return "\n".join([*lines, "}\n"])


def list_side_effects(module: bytes) -> list[str]:
    """Returns one string for each case."""
    effects = [""]
    for effect in Evaluator(disassemble(module)).side_effects:
        if effect.startswith("OpStore(markers["):
            effects.append("")
        else:
            for pattern, replacement in EQUIVALENCES.items():
                effect = re.sub(pattern, replacement, effect)
            effects[-1] += effect + "\n"
    return effects[1:]


def truncate_coordinates(effects: str, size: int | None) -> str:
    return re.sub(r"(the_\w+, )\{?([\d ]+)\}?", lambda match: match[1] + " ".join(match[2].split()[:size]), effects)


def compare_instructions(language: str, stage: str, cases: Sequence[InstructionCase]) -> Iterator[tuple[str, str, str]]:
    """Yields the text of each case that the peer accepts, with the expected and the actual side effects."""
    accepted, peer_module = compile_accepted_cases(language, stage, "-fcgl", cases,
                                                   lambda each: generate_source(language, stage, each))
    module = compile_shader(language, stage, generate_source(language, stage, accepted), use_peer=False)
    for case, expected, actual in zip(accepted, list_side_effects(peer_module), list_side_effects(module), strict=True):
        size = case.coordinate_size
        yield case.text, truncate_coordinates(expected, size), truncate_coordinates(actual, size)
