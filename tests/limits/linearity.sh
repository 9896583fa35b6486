#!/usr/bin/env bash
# linearity.sh SHADERCOOK WRITE_SHAPES: fails if a shader or a project of eight times the size takes over eleven times
# the instructions to cook. Instruction counts, unlike times, do not depend on the machine's load.
set -euo pipefail
source "$(dirname "$0")/../bench/count_instructions.sh"
tool=$(realpath "$1")
write_shapes=$(realpath "$2")
write_projects=$(realpath "$(dirname "$0")/write_projects.py")
enter_temporary_directory

"$write_shapes" small 1000
"$write_shapes" large 8000
python3 "$write_projects" small-projects 250
python3 "$write_projects" large-projects 2000

cook_shader() {
    local size=$1 shape=$2 config=$3
    echo "files = [\"$shape.comp*\"]" >"$size/$config.toml"
    count_instructions "$tool" cook "$size/$config.toml" -o "$size/$shape-$config" -j 1 --config "$config" --no-validate
}

cook_project() {
    local directory=$1-projects/$2 config=$3
    count_instructions "$tool" cook "$directory/game.toml" -o "$directory-out" -j 1 --config "$config" --no-validate
}

# check_shapes COOK_FUNCTION CONFIG SHAPE...
check_shapes() {
    local cook=$1 config=$2 status=0 shape small large
    for shape in "${@:3}"; do
        small=$($cook small "$shape" "$config")
        large=$($cook large "$shape" "$config")
        ((large <= 11 * small)) && continue
        echo "$shape, $config: $((large / small)) times the instructions ($large) for 8 times the size"
        status=1
    done
    return $status
}

mapfile -t shaders < <(ls small | sed -n 's/\.comp.*//p' | sort -u)
mapfile -t projects < <(ls small-projects)
check_shapes cook_shader debug "${shaders[@]}" &
debug_job=$!
check_shapes cook_project release "${projects[@]}" &
project_job=$!
check_shapes cook_shader release "${shaders[@]}"
wait $debug_job
wait $project_job
echo "Every shape takes linear work."
