#!/usr/bin/env bash
# run.sh TARGET [LIBFUZZER-FLAG...]: fuzzes one target in the build of the preset "fuzz", which keeps the corpus.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=$1
corpus=build-fuzz/corpus/$target
seeds=tests/fuzz/seeds
mkdir -p "$corpus"

# The fuzzer sees no file names, so each test's stage is added as an options comment.
add_shaders() {
    local path name
    while read -r path; do
        name=$(basename "${path%.hlsl}")
        { echo "// options: stage=${name##*.}"; cat "$path"; } >"$corpus/${path//\//-}"
    done
}

case $target in
glsl | preprocessor) find tests/shaders -type f ! -name '*.hlsl*' | add_shaders ;;
hlsl) find tests/shaders -name '*.*.hlsl' | add_shaders ;;
toml) cp $seeds/*.toml "$corpus" ;;
shadermake) cp $seeds/*.cfg "$corpus" ;;
archive | state)
    tool=build-fuzz/bin/shadercook
    $tool cook $seeds/cooked.toml -o "$corpus"
    $tool cook $seeds/cooked.toml -o "$corpus/shard" --shard 1/1
    $tool ship "$corpus/cooked.spvpack" -o "$corpus/shipped.spvpack"
    ;;
esac
exec build-fuzz/tests/bin/fuzz --target="$target" -max_len=16384 -timeout=60 -artifact_prefix=build-fuzz/ "${@:2}" "$corpus"
