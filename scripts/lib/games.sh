# shellcheck shell=bash
# Sets up each language's form of tests/bindings/horde.c in the current folder, from that language's package.

# shellcheck source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Leaves environment/bin/python, and horde.py.
set_up_python_game() {
    need python wheel
    "$root/scripts/package" --into wheels wheel
    "$python" -m venv --system-site-packages --without-pip environment
    quietly environment/bin/python -m pip install --no-index --find-links wheels --ignore-installed --no-deps throng
    cp "$root"/tests/bindings/*.py .
}

# Leaves bin/Release/net8.0/Game.dll for .NET, and bin/Release/netstandard2.1/Game.dll for Mono.
set_up_csharp_game() {
    need mono
    need_dotnet
    "$root/scripts/package" --into feed nuget
    cp "$root"/tests/bindings/csharp/* .
    quietly dotnet build Game.csproj --disable-build-servers -c Release --source "$PWD/feed" --packages "$PWD/.packages"
    cp .packages/throng/*/runtimes/linux-"$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"/native/libthrong.so \
        bin/Release/netstandard2.1
}

# Leaves horde.mjs, and the web example with what it imports.
set_up_web_game() {
    need_node
    "$root/scripts/package" --into . npm
    echo '{ "type": "module" }' >package.json
    quietly npm install --offline --no-audit --no-fund ./throng-*.tgz
    ln -s "$root"/node_modules/{three,playwright-core} node_modules
    cp "$root"/tests/bindings/*.mjs "$root"/examples/web/* .
}
