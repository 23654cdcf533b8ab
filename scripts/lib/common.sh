# shellcheck shell=bash
# What the scripts share: the project's root, its packages, and quiet builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Prints the comment that opens the running script when an argument asks for help, and exits.
offer_help() {
    [[ " $* " == *" -h "* || " $* " == *" --help "* ]] || return 0
    sed -n '1d; /^#/!q; s/^# \{0,1\}//p' "$0"
    exit 0
}

# Runs a command, and shows its output only when it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    printf '%s\n' "$output" >&2
    return 1
}

# Configures a preset and builds it. Further arguments go to the configure step.
build_preset() {
    local preset=$1
    shift
    echo "Building ($preset)..." >&2
    (cd "$root" && quietly cmake --preset "$preset" "$@" && quietly cmake --build --preset "$preset" -j "$jobs")
}

# Configures a preset, and builds only the targets named after it.
build_targets() {
    echo "Building ($1)..." >&2
    (cd "$root" && quietly cmake --preset "$1" && quietly cmake --build --preset "$1" -j "$jobs" --target "${@:2}")
}

# Prints the project's C and C++ files, from its root.
list_sources() {
    local folder
    for folder in include src io apps tests bench examples engines; do
        [[ ! -d $root/$folder ]] || (cd "$root" && find "$folder" -name '*.[ch]' -o -name '*.cpp')
    done | sort
}

# shellcheck source=packages.sh
source "$root/scripts/lib/packages.sh"
