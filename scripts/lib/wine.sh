#!/usr/bin/env bash
# Runs a Windows program under Wine, with Wine's own files in a folder beside that program.
set -euo pipefail
# Without the overrides, Wine would offer to download .NET and a browser.
export WINEPREFIX=${1%/*}/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
exec "$(command -v wine64 || command -v wine || echo /usr/lib/wine/wine64)" "$@"
