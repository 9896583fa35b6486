#!/usr/bin/env bash
# instructions.sh SHADERCOOK RANDOM_PROGRAMS: counts the instructions of fixed cooks. Unlike a time, a count is the
# same from run to run, so small regressions are visible.
set -euo pipefail
source "$(dirname "$0")/count_instructions.sh"
tool=$(realpath "$1")
generator=$(realpath "$2")
enter_temporary_directory

print_count() {
    local instructions
    rm -rf out
    instructions=$(count_instructions "$tool" "${@:2}")
    printf '%12d instructions: %s\n' "$instructions" "$1"
}

"$generator" --count 50 --write .
echo 'files = ["*.comp"]' >glsl.toml
printf 'files = ["*.comp.hlsl"]\nhlsl.native_16bit = true\n' >hlsl.toml
printf '#version 450\nvoid main() {}\n' >empty.vert

print_count "glslc, an empty shader" glslc empty.vert -o empty.spv
for language in glsl hlsl; do
    cook=(cook "$language.toml" -o out -j 1 --no-dedupe)
    print_count "50 random programs, $language, debug" "${cook[@]}" --config debug
    print_count "50 random programs, $language, release, not validated" "${cook[@]}" --no-validate
    print_count "50 random programs, $language, release" "${cook[@]}"
done
