# shellcheck shell=bash
# Finds which of packages.txt are missing. On Debian 12 it installs them; elsewhere it names them.

is_debian_12() { grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]; }

is_found() {
    case $1 in
    command) command -v "$2" >/dev/null ;;
    module) pkg-config --exists "$2" 2>/dev/null ;;
    file) [[ -n $(find /usr/share -name "$2" -print -quit 2>/dev/null) ]] ;;
    header) "${CC:-cc}" -E -x "$([[ $2 == box2d/* ]] && echo c++ || echo c)" - <<<"#include <$2>" >/dev/null 2>&1 ;;
    esac
}

install_packages() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "packages are missing. As root, run: apt-get install $*"
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing $*..." >&2
    # One unreachable source fails the update, but need not fail the install.
    quietly "${as_root[@]}" apt-get update || true
    quietly "${as_root[@]}" apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "$@" </dev/null ||
        fail "could not install $*"
}

# Makes sure of the packages of the groups named.
need() {
    local group package kind name missing=() described=()
    while read -r group package kind name; do
        [[ " $* " == *" $group "* ]] || continue
        if is_debian_12; then is_installed "$package" && continue; else is_found "$kind" "$name" && continue; fi
        missing+=("$package")
        described+=("$package (the $kind $name)")
    done <"${BASH_SOURCE[0]%.sh}.txt"
    ((${#missing[@]} > 0)) || return 0
    if is_debian_12; then
        install_packages "${missing[@]}"
    else
        fail "install these, given by their Debian names, and run it again:$(printf '\n  %s' "${described[@]}")"
    fi
}
