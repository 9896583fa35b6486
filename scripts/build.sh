#!/usr/bin/env bash
# build.sh [CMAKE-OPTION...]: on Debian 12, installs what is missing, builds the tool and cooks the smallest sample.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-packages.sh apt-packages.txt
cmake --preset release "$@"
cmake --build --preset release
build/bin/shadercook cook samples/minimal/shaders/*.toml -o build/minimal
build/bin/shadercook list build/minimal/*.spvpack
echo "The tool is $PWD/build/bin/shadercook"
