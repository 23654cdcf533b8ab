# shellcheck shell=bash
# Finds Godot 4, builds the addon, and runs projects. Debian 12 has only Godot 3, so there the one of Debian unstable is
# unpacked in the user's cache.

# shellcheck source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

godot_cache=${XDG_CACHE_HOME:-$HOME/.cache}/throng/godot
addon=$root/engines/godot/addons/throng
godot_wrapper=()
export THRONG_TEST_DATA=${THRONG_TEST_DATA:-$root/../shared/data}

# Downloads Godot and all that it loads from this machine's own Debian mirror, with apt's settings and signature checks,
# and unpacks them into a folder. Nothing is installed in the system.
unpack_debian_godot() {
    local folder=$1 apt=$1/apt mirror package program libraries loader
    # shellcheck disable=SC2016 # the field is apt's
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | sed -n 1p)
    [[ -n $mirror ]] || fail "apt knows no Debian mirror. Run apt-get update, and try again."
    mkdir -p "$apt"/{lists,archives}/partial "$apt/none"
    touch "$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$apt/sources.list"
    local options=(-o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
        -o "Dir::State=$apt" -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
    quietly apt-get "${options[@]}" update --error-on=any &&
        quietly apt-get "${options[@]}" install -y --download-only --no-install-recommends godot godot-template-release \
            libgl1 libglx-mesa0 libgl1-mesa-dri libvulkan1 mesa-vulkan-drivers libxcursor1 libxinerama1 libxrandr2 libxi6 ||
        return 1
    for package in "$apt"/archives/*.deb; do dpkg-deb -x "$package" "$folder" || return 1; done
    rm -r "$apt"

    # The programs need their own C library. With its place written into them, they also work when the editor starts
    # them, and as exported games. A library with a search path of its own would not inherit theirs.
    libraries=usr/lib/$(uname -m)-linux-gnu
    find "$folder/$libraries" -maxdepth 1 -type f -name 'lib*.so.*' -exec patchelf --remove-rpath {} + || return 1
    libraries=$godot_cache/$libraries
    for program in "$folder"/usr/bin/godot{,-template-release}; do
        loader=$(patchelf --print-interpreter "$program") &&
            patchelf --set-interpreter "$libraries/${loader##*/}" --force-rpath \
                --set-rpath "$libraries:$libraries/pulseaudio" "$program" || return 1
    done
}

# Sets GODOT to a Godot 4 editor: the one that it names already, one on the PATH, or Debian's. For Debian's it also sets
# GODOT_TEMPLATE to the release export template. Returns 1 when there is none to be had.
find_godot() {
    local name
    [[ -z ${GODOT:-} ]] || return 0
    for name in godot4 godot; do
        [[ $("$name" --version 2>/dev/null) != 4.* ]] || { export GODOT=$name && return 0; }
    done
    is_debian_12 || return 1
    mkdir -p "${godot_cache%/*}"
    (
        flock 9
        [[ ! -d $godot_cache ]] || exit 0
        need godot
        echo "Unpacking Godot in $godot_cache..." >&2
        rm -rf "$godot_cache.partial"
        unpack_debian_godot "$godot_cache.partial" && mv "$godot_cache.partial" "$godot_cache"
    ) 9>"$godot_cache.lock" || return 1
    export GODOT=$godot_cache/usr/bin/godot GODOT_TEMPLATE=$godot_cache/usr/bin/godot-template-release
    export VK_DRIVER_FILES=$godot_cache/usr/share/vulkan/icd.d/lvp_icd.json
}

need_godot() { find_godot || fail "found no Godot 4. Put one on the PATH, or name it in \$GODOT."; }

# Builds the extension for this machine, and puts it in the addon. It also builds any targets that are named.
build_addon() {
    local library=$root/build/engines/godot/libthrong_godot.so folder
    folder=$addon/bin/linux-$(uname -m | sed s/aarch64/arm64/)
    need core tools tests
    if ! grep -qsx THRONG_BUILD_GODOT:BOOL=ON "$root/build/CMakeCache.txt"; then
        (cd "$root" && quietly cmake --preset release -DTHRONG_BUILD_GODOT=ON) || return
    fi
    echo "Building (godot)..." >&2
    quietly cmake --build "$root/build" -j "$jobs" --target throng_godot "$@" &&
        install -CD -t "$folder" "$library"
}

# Runs Godot, and fails on any error or warning that it prints. Its exit status does not tell of a script's errors.
godot_strictly() {
    local output status=0
    output=$("${godot_wrapper[@]}" timeout 600 "$GODOT" "$@" 2>&1) || status=$?
    # Tests mark the errors that they expect. Xvfb's driver has no V-Sync, which is no fault of a project.
    output=$(sed '/^Expected errors begin/,/^Expected errors end/d; /^WARNING: Could not set V-Sync/,+1d' <<<"$output")
    printf '%s\n' "$output"
    ((status == 0)) && ! grep -qE '^(SCRIPT |SHADER |USER )?(ERROR|WARNING)|leaked|still in use' <<<"$output"
}

# As godot_strictly, in a window on a display of its own.
godot_in_window() {
    local godot_wrapper=(xvfb-run -a -s '-screen 0 1280x720x24')
    godot_strictly --audio-driver Dummy "$@"
}

# Tells a project of the extension before its first import. Otherwise a Godot that quits straight after that import
# aborts (godotengine/godot#111048).
announce_extension() {
    local list=$1/.godot/extension_list.cfg extension=res://addons/throng/throng.gdextension
    mkdir -p "$1/.godot"
    grep -qsxF "$extension" "$list" || echo "$extension" >>"$list"
}

import_project() { announce_extension "$1" && quietly godot_strictly --headless --path "$1" --import; }

# Exports the project $1 as a release build for this Linux machine, to the program $2.
export_project() {
    cat >"$1/export_presets.cfg" <<END
[preset.0]
name="Linux"
platform="Linux"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
binary_format/architecture="$(uname -m | sed s/aarch64/arm64/)"
custom_template/release="${GODOT_TEMPLATE:-}"
END
    mkdir -p "$(dirname "$2")"
    announce_extension "$1"
    quietly godot_strictly --headless --path "$1" --export-release Linux "$2"
}
