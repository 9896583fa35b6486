# shellcheck shell=bash
# Shared by the scripts that count instructions.

enter_temporary_directory() {
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work" || exit
}

# Prints the number of instructions that a command executes. The command's output is shown only if it fails.
count_instructions() {
    local profile
    profile=$(mktemp -p .)
    valgrind --quiet --tool=cachegrind --cache-sim=no --cachegrind-out-file="$profile" "$@" >"$profile.log" 2>&1 ||
        { head -c 2000 "$profile.log" >&2; return 1; }
    sed -n 's/^summary: //p' "$profile"
}
