"""Compares an archive's reflection with what spirv-cross reads from its modules.

    spirv_cross_check.py SHADERCOOK ARCHIVE...
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

DESCRIPTORS = {
    "ubos": ["uniform buffer"],
    "ssbos": ["storage buffer"],
    "textures": ["combined image sampler", "uniform texel buffer"],
    "separate_images": ["sampled image", "uniform texel buffer"],
    "separate_samplers": ["sampler"],
    "images": ["storage image", "storage texel buffer"],
    "subpass_inputs": ["input attachment"],
    "acceleration_structures": ["acceleration structure"],
}


def get_actual_layout(actual: Json, struct: int) -> list[Any]:
    rows = []
    for member in actual["structs"][struct]["members"]:
        is_nested = "struct" in member and not member["type"].startswith("pointer")
        rows.append([member["offset"], member.get("array_strides", [None])[0], member.get("matrix_stride"),
                     member.get("row_major", False),
                     get_actual_layout(actual, member["struct"]) if is_nested else None])
    return rows


def get_expected_layout(expected: Json, struct: str) -> list[Any]:
    rows = []
    for member in expected["types"][struct]["members"]:
        is_nested = member["type"] in expected["types"] and not member.get("physical_pointer")
        rows.append([member["offset"], member.get("array_stride"), member.get("matrix_stride"),
                     member.get("row_major", False),
                     get_expected_layout(expected, member["type"]) if is_nested else None])
    return rows


def get_count(resource: Json) -> int | None:
    """Returns the descriptor count, or None if a specialization constant determines it."""
    count = 1
    for length in resource.get("array", []):
        count *= length
    return count if all(resource.get("array_size_is_literal", [])) else None


def is_described(actual: Json, expected: Json, resource: Json, kinds: list[str]) -> bool:
    return any(
        (reflected["set"], reflected["binding"]) == (resource.get("set", 0), resource["binding"])
        and reflected["descriptor"] in kinds and get_count(resource) in (None, reflected["count"])
        and ("struct" not in reflected
             or get_actual_layout(actual, reflected["struct"]) == get_expected_layout(expected, resource["type"]))
        for reflected in actual["descriptors"])


def find_mismatches(actual: Json, expected: Json) -> Iterator[str]:
    """Checks that the reflection describes everything in the module, which may omit unused declarations."""
    for key, kinds in DESCRIPTORS.items():
        yield from (f"{key} {item}" for item in expected.get(key, [])
                    if not is_described(actual, expected, item, kinds))
    for block in expected.get("push_constants", []):
        layouts = [get_actual_layout(actual, reflected["struct"]) for reflected in actual["push_constants"]]
        if get_expected_layout(expected, block["type"]) not in layouts:
            yield f"push constants {block}"
    for key in ("inputs", "outputs"):
        locations = [reflected["location"] for reflected in actual[key]]
        yield from (f"{key} {item}" for item in expected.get(key, [])
                    if "location" in item and item["location"] not in locations)
    defaults = {constant["id"]: constant["default"] for constant in actual["constants"]}
    for constant in expected.get("specialization_constants", []):
        value = constant.get("default_value")
        if constant["id"] not in defaults or (isinstance(value, int) and value != defaults[constant["id"]]):
            yield f"constant {constant}"
    for entry, reflected in zip(expected["entryPoints"], actual["entry_points"]):
        sizes = zip(entry.get("workgroup_size", []), entry.get("workgroup_size_is_spec_constant_id", []),
                    reflected.get("workgroup_size", []), reflected.get("workgroup_ids", []))
        if any(size != (actual_id if is_id else actual_size) for size, is_id, actual_size, actual_id in sizes):
            yield f"workgroup {entry}"


def check_archive(tool: str, archive: str | Path) -> tuple[int, list[str]]:
    """Returns the number of modules that spirv-cross could parse, and the mismatches."""
    listing = subprocess.run([tool, "list", archive, "--json", "--reflection"], check=True, capture_output=True).stdout
    module_count, mismatches, seen = 0, [], set()
    variant_counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as directory:
        subprocess.run([tool, "extract", archive, "-o", directory], check=True, capture_output=True)
        for variant in json.loads(listing):
            assignments = [f"{k}={v if isinstance(v, str) else json.dumps(v)}" for k, v in variant["options"].items()]
            name = ".".join([variant["shader"], *assignments]) + ".spv"
            if len(name) > 200:
                name = f"{variant['shader']}.{variant_counts[variant['shader']]}.spv"
            variant_counts[variant["shader"]] += 1
            if variant["hash"] in seen:
                continue
            seen.add(variant["hash"])
            peer = subprocess.run(["spirv-cross", f"{directory}/{name}", "--reflect"], capture_output=True, text=True)
            try:
                expected = json.loads(peer.stdout)
            except json.JSONDecodeError:
                continue
            module_count += 1
            mismatches += [f"{name}: {mismatch}" for mismatch in find_mismatches(variant["reflection"], expected)]
    return module_count, mismatches


def main() -> int:
    status = 0
    for archive in sys.argv[2:]:
        module_count, mismatches = check_archive(sys.argv[1], archive)
        print(*mismatches, f"{archive}: {module_count} modules compared, {len(mismatches)} differences", sep="\n")
        status |= bool(mismatches)
    return status


if __name__ == "__main__":
    sys.exit(main())
