"""Runs the conformance judge, the field cases and the cook cases, and compares the results with floors.json."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

FLOORS_PATH = Path(__file__).with_name("floors.json")
JUDGE_MODES: dict[str, list[str]] = {"plain": [], "optimized": ["--optimize"]}
CASE_DIRECTORIES = ["field", "cook-cases"]


def run_judge(shared_directory: Path, tool: Path, flags: list[str]) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as directory:
        report = Path(directory, "report.json")
        command = [sys.executable, str(shared_directory / "conformance/judge"), "run", str(tool), "--at-least", "0"]
        # Status 1 is the judge's own pass threshold, which the floors replace.
        status = subprocess.run([*command, *flags, "--json", str(report)]).returncode
        if status not in (0, 1):
            sys.exit(f"the judge exited with status {status}")
        cases: list[dict[str, Any]] = json.loads(report.read_text())["cases"]
        return cases


def count_passed_cases(shared_directory: Path, tool: Path, case_directory: str) -> int:
    environment = os.environ | {"FIELD_CASES": str(shared_directory / case_directory)}
    command = [shared_directory / "field/run", tool]
    output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True).stdout
    print(output, end="", flush=True)
    total = re.search(r"^(\d+) passed", output, re.MULTILINE)
    return int(total[1]) if total else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=Path, help="an installed shadercook executable")
    parser.add_argument("shared", type=Path, help="the directory that holds conformance/, field/ and cook-cases/")
    parser.add_argument("--raise-floors", action="store_true", help="raise each floor to this run's result")
    options = parser.parse_args()
    settings = json.loads(FLOORS_PATH.read_text())
    floors = Counter(settings["passed"])
    tool = options.tool.resolve()
    shared_directory = options.shared.resolve()

    failures = []
    passed = Counter({name: count_passed_cases(shared_directory, tool, name) for name in CASE_DIRECTORIES})
    for mode, flags in JUDGE_MODES.items():
        for case in run_judge(shared_directory, tool, flags):
            name = f"{case['suite']}/{case['id']}"
            is_known_output = case["failure"] == "outputs" and name in settings["known_outputs"]
            passed[f"{case['suite']} {case['tier']} {mode}"] += case["failure"] is None or is_known_output
            if case["failure"] in ("crash", "invalid", "outputs") and not is_known_output:
                failures.append(f"{name}, {mode}: {case['failure']}: {case['message']}\n  {case['command']}")

    failures += [f"{key}: {passed[key]} passed, below the floor of {floors[key]}" for key in floors - passed]
    if options.raise_floors:
        settings["passed"] = dict(sorted((floors | passed).items()))
        FLOORS_PATH.write_text(json.dumps(settings, indent=4) + "\n")
    elif above := passed - floors:
        print(f"Above their floors, which --raise-floors raises: {', '.join(above)}")
    print("\n".join(failures) or "Every suite is at or above its floor, with no crash, invalid module or wrong output.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
