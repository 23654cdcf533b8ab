# shellcheck shell=bash
# Finds which of packages.txt are missing. On Debian 12 it installs them; elsewhere it names them.

is_debian_12() { grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release; }

# Debian's Python packages are for its own interpreter, which need not be the first on the PATH.
if is_debian_12; then python=/usr/bin/python3; else python=python3; fi

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]; }

is_found() {
    case $1 in
    command) command -v "$2" >/dev/null ;;
    python) "$python" -c "import $2" 2>/dev/null ;;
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

# Makes sure of a command that Debian lacks. Unless it is on the PATH, micromamba installs it in the user's cache.
#   need_from_conda COMMAND PACKAGE VERSION FOLDER_OF_THE_COMMAND
need_from_conda() {
    ! command -v "$1" >/dev/null || return 0
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/throng/$2-$3
    if [[ ! -x $prefix/$4/$1 ]]; then
        command -v micromamba >/dev/null || fail "install $2 $3, or micromamba to have it fetched, and run it again"
        echo "Installing $2 $3 in $prefix..." >&2
        quietly micromamba create -y -p "$prefix" -c conda-forge "$2=$3" || fail "could not install $2"
    fi
    PATH=$PATH:$prefix/$4
}

need_dotnet() {
    need_from_conda dotnet dotnet-sdk 8.0 lib/dotnet
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
}

# Makes sure of Node.js, and of the tools that package.json names. A Node.js that is not Debian's will do.
# shellcheck disable=SC2154 # common.sh sets the root
need_node() {
    if ! command -v npm >/dev/null; then
        is_debian_12 || fail "install Node.js 18 or later, with npm, and run it again"
        install_packages nodejs npm
    fi
    if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
        echo "Installing the tools of package.json..." >&2
        (cd "$root" && quietly npm ci --ignore-scripts --no-audit --no-fund) || fail "could not install them"
    fi
    PATH=$root/node_modules/.bin:$PATH
}
