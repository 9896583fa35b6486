#!/usr/bin/env bash
# test.sh [CMAKE-OPTION...]: on Debian 12, installs what is missing, then builds and runs the tests.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-packages.sh apt-packages.txt tests/apt-packages.txt
cmake --preset test "$@"
cmake --build --preset test
ctest --preset test --parallel "$(nproc)"
