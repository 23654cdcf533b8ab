# shellcheck shell=bash
# Checks what can be read from a cross-built library without running it.

# shellcheck source=../scripts/lib/cross.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/lib/cross.sh"

# Prints the functions of the public headers.
list_api() {
    cat "$root"/include/throng/*.h | tr '\n' ' ' | grep -oE 'THRONG_API [a-z][^;(/#]*\(' | grep -oE 'throng_\w+\($' |
        tr -d '(' | sort
}

# Each of these reads the file $2, which is a library for the one target $1.
list_exports() {
    case $1 in
    *-linux-*) llvm-nm-14 -D --defined-only --format=just-symbols "$2" ;;
    *-windows-*) llvm-readobj-14 --coff-exports "$2" | awk '$1 == "Name:" { print $2 }' ;;
    # The linker adds two symbols of its own, which mark the library's header.
    *-macos.*) llvm-objdump-14 --macho --exports-trie "$2" | awk '/^0x/ { print substr($2, 2) }' |
        grep -vxE '__dso_handle|_mh_dylib_header' ;;
    esac | sort
}

list_dependencies() {
    case $1 in
    *-linux-*) llvm-objdump-14 -p "$2" | awk '$1 == "NEEDED" { print $2 } $NF ~ /^GLIBC_/ { print $NF }' ;;
    *-windows-*) llvm-readobj-14 --coff-imports "$2" | awk '$1 == "Name:" { print $2 }' ;;
    *-macos.*) llvm-objdump-14 --macho --dylibs-used "$2" | awk 'NR > 2 { print $1 }' ;;
    esac
}

# Fails unless the file $2 is a library for the target $1, whose exports are the API and the names after $2.
check_target() {
    local target=$1 file=$2 format system vectors found
    case $target in
    *-linux-*) format=elf64 system='lib(c|m|pthread)\.so\.[0-9]|ld-linux.*|GLIBC_2\.([0-9]|1[0-7])(\.[0-9]+)?' ;;
    *-windows-*) format=COFF system='KERNEL32\.dll|api-ms-win-crt-.*\.dll' ;;
    *-macos.*) format=Mach-O system='/usr/lib/libSystem\.B\.dylib' ;;
    esac
    found=$(llvm-readobj-14 "$file" | awk '$1 == "Format:" || $1 == "Arch:" { printf "%s ", $2 }')
    [[ $found == "$format"*" ${target%%-*} " ]] || fail "the library for $target is $found"

    diff <({ list_api && printf '%s\n' "${@:3}"; } | grep . | sort) <(list_exports "$target" "$file") ||
        fail "the headers (<) and the library for $target (>) differ in these functions"

    found=$(list_dependencies "$target" "$file")
    [[ -n $found ]] || fail "the check itself is broken: the library for $target seems to need no C library"
    ! grep -vxE "$system" <<<"$found" || fail "the library for $target needs those, which its system may lack"

    # A compiler would not use these multiplications for the baseline processor unless a kernel asked for them.
    if [[ $target == x86_64-* ]]; then vectors=('vmulps.*ymm' 'vmulps.*zmm'); else vectors=('fmul.*\.4s'); fi
    found=$(llvm-objdump-14 -d --no-show-raw-insn "$file" | grep -E 'mul|fn?m(add|sub|l[as])')
    for vectors in "${vectors[@]}"; do
        grep -qE "$vectors" <<<"$found" || fail "the library for $target has no kernels that use $vectors"
    done
    ! grep -m 3 -E 'fn?m(add|sub|l[as])' <<<"$found" || fail "the library for $target fuses a multiply and an add"

    # macOS on Arm loads no code that is unsigned.
    if [[ $target == aarch64-macos.* ]]; then
        llvm-objdump-14 --macho -p "$file" | grep LC_CODE_SIGNATURE >/dev/null || fail "$target has no signature"
    fi
}

# Fails unless the file $2 is a library for the platform $1, whose exports are the API and the names after $2.
check_library() (
    local target file=$2
    half=$(mktemp)
    trap 'rm -f "$half"' EXIT
    for target in ${targets_of[$1]}; do
        if [[ $1 == *-universal ]]; then
            file=$half
            llvm-lipo-14 -thin "$(sed 's/-.*//; s/aarch64/arm64/' <<<"$target")" "$2" -output "$half" ||
                fail "$2 has no half for $target"
        fi
        check_target "$target" "$file" "${@:3}"
    done
)
