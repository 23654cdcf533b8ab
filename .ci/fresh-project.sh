# shellcheck shell=bash
# What the checks of the packages share: an empty folder outside the checkout, and the scene to run there.

# shellcheck source=../scripts/lib/games.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/lib/games.sh"
# shellcheck source=libraries.sh
source "$root/.ci/libraries.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# Prints the hash and the position that a form of tests/bindings/horde.c comes to. Its command is the arguments.
outcome_of() { "$@" walled 1500 <<<90 | cut -d ' ' -f 1,2; }

# Fails unless a command's horde comes to what that of $reference does.
reference=$root/build/tests/bindings/horde
same_as_c() {
    local name=$1 ours theirs
    shift
    ours=$(outcome_of "$reference") || fail "C's horde does not run"
    theirs=$(outcome_of "$@") || fail "the horde from $name does not run"
    [[ -n $ours && $ours == "$theirs" ]] || fail "the horde from $name comes to '$theirs', and C's to '$ours'"
    echo "The horde from $name has C's hash, ${ours% *}."
}

# Writes a CMake project of the horde into a folder. Its input says where Throng comes from.
write_game() {
    mkdir "$1"
    cp "$root/tests/bindings/horde.c" "$1"
    cat >"$1/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.21)
project(game C)
$(cat)
add_executable(game horde.c)
target_link_libraries(game PRIVATE throng::throng)
END
}

# Fails unless a shared library exports the functions of the headers, and nothing else.
check_exports() {
    diff <(list_api) <(nm -D --defined-only "$1" | awk '{ print $3 }' | sort) ||
        fail "the headers (<) and $1 (>) differ in these functions"
}

# Writes C's own sizes and offsets of the public structs to layouts.txt.
write_layouts() {
    "$root/scripts/bindings" --layouts | cc -xc -I"$root/include" - -o layouts
    ./layouts >layouts.txt
}

# Prints the blocks of a language in the bindings' manual.
blocks_of() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$root/docs/bindings.md" | grep -v '^```'; }

# Fails unless the file $2, from a package, is the library that .ci/check-platforms checks for the platform $1.
same_as_checked() { cmp -s "$(core_library "$1")" "$2" || fail "$2 is missing, or is not the library for $1"; }
