# shellcheck shell=bash
# Builds shared libraries for every desktop platform with zig, in build-cross/. The core is compiled from its two-file
# source, once for each target, and is compiled again only after it changes.

# shellcheck source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

cross=$root/build-cross

# The zig targets of each platform. They name the oldest glibc and macOS that a library runs on.
declare -A targets_of=(
    [linux-x86_64]=x86_64-linux-gnu.2.17
    [linux-arm64]=aarch64-linux-gnu.2.17
    [windows-x86_64]=x86_64-windows-gnu
    [windows-arm64]=aarch64-windows-gnu
    [macos-universal]="x86_64-macos.11.0 aarch64-macos.11.0"
)
all_platforms=(linux-x86_64 linux-arm64 windows-x86_64 windows-arm64 macos-universal)

# The platforms to build.
read -ra platforms <<<"${THRONG_PLATFORMS:-${all_platforms[*]}}"
for platform in "${platforms[@]}"; do
    [[ -v targets_of[$platform] ]] || fail "there is no platform '$platform'; they are: ${all_platforms[*]}"
done

cross_flags=(-std=c11 -O2 -g0 -DNDEBUG -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Werror)

need_zig() {
    need python cross
    need_from_conda zig zig 0.15 bin
    export ZIG_LOCAL_CACHE_DIR=$cross/zig-cache
}

# Prints the file name that the platform $1 gives to a shared library called $2.
library_name() {
    case $1 in
    linux-*) echo "lib$2.so" ;;
    windows-*) echo "$2.dll" ;;
    macos-*) echo "lib$2.dylib" ;;
    esac
}

# Prints the path of a platform's core library.
core_library() { echo "$cross/$1/$(library_name "$1" throng)"; }

# Writes the two-file source. Its time stamp moves only when its text does.
update_amalgamation() {
    local stamp=$cross/source/stamp file
    [[ -f $stamp && -z $(find "$root"/{include,src,scripts/amalgamate} -newer "$stamp" -print -quit) ]] && return
    "$root/scripts/amalgamate" "$cross/source/new" || return
    for file in throng.h throng.c; do
        cmp -s "$cross/source/"{new/,}"$file" || cp "$cross/source/"{new/,}"$file"
    done
    touch "$stamp"
}

# Compiles the core for a target, unless its object is up to date.
compile_core() {
    local target=$1 object=$cross/objects/$1.o
    [[ -f $object && -z $(find "$cross"/source/throng.[ch] "${BASH_SOURCE[0]}" -newer "$object") ]] && return
    echo "Building ($target)..." >&2
    zig cc -target "$target" "${cross_flags[@]}" -DTHRONG_BUILDING_SHARED -c "$cross/source/throng.c" -o "$object.new" &&
        mv "$object.new" "$object"
}

# Brings the core's objects up to date for all the platforms. A second script that wants them waits for the first.
compile_cores() (
    mkdir -p "$cross/objects"
    exec 9>"$cross/lock"
    flock 9
    update_amalgamation || fail "could not write the two-file source"
    local platform target compilers=() finished=0 status=0
    for platform in "${platforms[@]}"; do
        for target in ${targets_of[$platform]}; do
            ((${#compilers[@]} - finished < jobs)) || wait "${compilers[finished++]}" || status=1
            compile_core "$target" &
            compilers+=($!)
        done
    done
    while ((finished < ${#compilers[@]})); do wait "${compilers[finished++]}" || status=1; done
    ((status == 0)) || fail "could not compile the core"
)

# Links the core and the objects after $3 into the file $2, for the target $1. The library will be named $3.
link_target() {
    local target=$1 output=$2 name=$3 options
    case $target in
    # The I/O library asks for the core by this versioned name, and so shares the copy that a binding has loaded.
    *-linux-*) options=("-Wl,-soname,${name/%libthrong.so/libthrong.so.0},-Bsymbolic,-z,defs" -lm -lpthread) ;;
    # Signing a library for release adds to its header, which must have room for that.
    *-macos.*) options=("-Wl,-install_name,@rpath/$name,-headerpad_max_install_names") ;;
    *-windows-*)
        zig cc -target "$target" "${cross_flags[@]}" -c "$root/cmake/windows_runtime.c" -o "$output.runtime.o" || return
        options=("$output.runtime.o" -nostdlib -lkernel32
            -lapi-ms-win-crt-{convert,heap,math,private,runtime,stdio,string,utility}-l1-1-0)
        ;;
    esac
    zig cc -target "$target" -O2 -shared -s "$cross/objects/$target.o" "${@:4}" "${options[@]}" -o "$output"
}

# Builds the shared library $2 for the platform $1, from the core and from any further C files. Arguments that start
# with a dash, such as -IFOLDER, are flags for those files. Call need_zig and compile_cores first.
#   link_library PLATFORM OUTPUT [FLAG | FILE]...
link_library() (
    local platform=$1 output=$2 name=${2##*/} argument target source flags=() sources=() objects halves=()
    for argument in "${@:3}"; do
        if [[ $argument == -* ]]; then flags+=("$argument"); else sources+=("$argument"); fi
    done
    work=$(mktemp -d -p "$cross")
    trap 'rm -r "$work"' EXIT
    for target in ${targets_of[$platform]}; do
        mkdir "$work/$target"
        objects=()
        for source in "${sources[@]}"; do
            objects+=("$work/$target/${#objects[@]}.o")
            zig cc -target "$target" "${cross_flags[@]}" "-I$root/include" "${flags[@]}" -c "$source" \
                -o "${objects[-1]}" || fail "could not compile $source for $target"
        done
        halves+=("$work/$target/$name")
        link_target "$target" "${halves[-1]}" "$name" "${objects[@]}" || fail "could not link $name for $target"
    done
    if ((${#halves[@]} > 1)); then
        llvm-lipo-14 -create "${halves[@]}" -output "$work/$name" || fail "could not join the halves of $name"
    else
        mv "${halves[0]}" "$work/$name"
    fi
    mkdir -p "$(dirname "$output")"
    mv "$work/$name" "$output"
)

# Builds the core library of each platform.
build_core_libraries() {
    need_zig
    compile_cores
    local platform library
    for platform in "${platforms[@]}"; do
        library=$(core_library "$platform")
        if [[ ! -f $library || -n $(find "$cross/objects" "$root/cmake/windows_runtime.c" -newer "$library") ]]; then
            link_library "$platform" "$library"
        fi
    done
}
