"""Compares the built-in functions with glslc's and DXC's. Needs the peers in $SHADER_PEERS, and $DXC for HLSL."""

import re
import unittest

from instruction_cases import list_compute_cases, list_fragment_cases
from instruction_sweep import compare_instructions
from sweep_tools import has_peer
from value_cases import list_value_cases
from value_sweep import CASES_PER_SHADER, ValueReport, compare_values

# Cases in which the peer is wrong, or differs to no effect.
EXCLUDED_CASES = {
    "hlsl": [
        r"^u32 msad4",  # DXC's SPIR-V takes the bytes as signed; its DXIL does not.
        r"^[iu]64 \(float3\)",  # DXC's SPIR-V truncates to 32 bits first; its DXIL does not.
    ],
    "glsl": [
        r"^f16 max\(\{positive\}, \{positive:i32\}\)",  # glslc computes the same value as a double.
        r"^f64 round",  # lavapipe rounds a double's half toward zero.
        r"texture\(the_samplerCubeArrayShadow, .*, 1\.5\)",  # glslc drops the bias.
    ],
}


def is_excluded(language: str, text: str) -> bool:
    return any(re.search(pattern, text) for pattern in EXCLUDED_CASES[language])


class BuiltinPeersTest(unittest.TestCase):
    def check_values(self, language: str) -> None:
        if not has_peer(language):
            self.skipTest(f"no peer compiler for {language}")
        cases = [case for case in list_value_cases(language) if not is_excluded(language, str(case))]
        report = ValueReport()
        for first in range(0, len(cases), CASES_PER_SHADER):
            for message in compare_values(language, cases[first:first + CASES_PER_SHADER], report):
                with self.subTest():
                    self.fail(message)
        print(f"{language}: {report.runtime_count} calls compared at run time, {report.folded_count} also folded")
        self.assertGreater(report.folded_count, len(cases) * 0.7)

    def check_instructions(self, language: str) -> None:
        if not has_peer(language):
            self.skipTest(f"no peer compiler for {language}")
        results = [*compare_instructions(language, "frag", list(list_fragment_cases(language))),
                   *compare_instructions(language, "comp", list(list_compute_cases(language)))]
        for text, expected, actual in results:
            with self.subTest(text):
                self.assertTrue(expected)
                if not is_excluded(language, text):
                    self.assertEqual(expected, actual)
        print(f"{language}: {len(results)} calls compared by instruction")
        self.assertGreater(len(results), 1000)

    def test_glsl_values(self) -> None:
        self.check_values("glsl")

    def test_hlsl_values(self) -> None:
        self.check_values("hlsl")

    def test_glsl_instructions(self) -> None:
        self.check_instructions("glsl")

    def test_hlsl_instructions(self) -> None:
        self.check_instructions("hlsl")


if __name__ == "__main__":
    unittest.main()
