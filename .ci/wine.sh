# Source this in bash, on x86-64 Linux, to get Windows Python under Wine with everything in requirements.txt.
# It needs micromamba, and installs Wine with apt if that is missing. Everything else is kept in $SIXBYFOUR_WINE,
# and is used again by the next run.
#
#   wine_python ARGS    runs Windows Python
#   wine_run EXE ARGS   runs any Windows program
#   wine_pip ARGS       installs Windows wheels, unless the same request was met before
#   wine_path PATH      prints a path as Windows programs see it

SIXBYFOUR_WINE=$(realpath -m "${SIXBYFOUR_WINE:-${XDG_CACHE_HOME:-$HOME/.cache}/sixbyfour-wine}")
WINE_PYTHON_HOME=$SIXBYFOUR_WINE/python
WINE_PYTHON_VERSION=3.12

wine_path() {
    local path
    path=$(realpath -m "$1")
    printf 'Z:%s\n' "${path//\//\\}"
}

# Under Wine, Python does not start if a standard stream is a plain file, so all three are pipes.
wine_run() {
    : | "$WINE" "$@" 2>&1 | cat
    return "${PIPESTATUS[1]}"
}

wine_python() {
    wine_run "$WINE_PYTHON_HOME/python.exe" "$@"
}

wine_pip() {
    local argument receipt
    receipt=$(for argument; do if [ -f "$argument" ]; then cat "$argument"; else echo "$argument"; fi; done | cksum)
    receipt=$WINE_PYTHON_HOME/installed-${receipt%% *}
    [ -e "$receipt" ] && return
    python3 -m pip install -q --disable-pip-version-check --no-compile --upgrade --only-binary=:all: \
        --platform win_amd64 --python-version "$WINE_PYTHON_VERSION" \
        --target "$WINE_PYTHON_HOME/Lib/site-packages" "$@" && touch "$receipt"
}

_install_wine() {
    command -v wine >/dev/null && return
    local as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -q && $as_root apt-get install -qy --no-install-recommends wine wine64
}

_install_windows_python() {
    [ -e "$WINE_PYTHON_HOME/ready" ] && return
    if ! command -v micromamba >/dev/null; then
        echo "Windows Python comes from conda-forge. Install micromamba, then run this again." >&2
        return 1
    fi
    rm -rf "$WINE_PYTHON_HOME"
    micromamba create -qy -p "$WINE_PYTHON_HOME" --platform win-64 -c conda-forge "python=$WINE_PYTHON_VERSION" || return
    # micromamba makes lib/ beside Lib/, and Wine ignores case.
    [ ! -d "$WINE_PYTHON_HOME/lib" ] || mv "$WINE_PYTHON_HOME/lib" "$WINE_PYTHON_HOME/lib-noarch"
    touch "$WINE_PYTHON_HOME/ready"
}

_make_wine_prefix() {
    [ -e "$WINEPREFIX/ready" ] && return
    wine_run wineboot -i && wine_run winecfg -v win10 && touch "$WINEPREFIX/ready"
}

export WINEPREFIX=$SIXBYFOUR_WINE/prefix WINEDEBUG=-all LANG=C.UTF-8
WINEPATH="$(wine_path "$WINE_PYTHON_HOME");$(wine_path "$WINE_PYTHON_HOME/Library/bin")"
# With wbemprox, platform.platform() aborts. The others would ask to install .NET and Gecko, or open a debugger.
# Wine's own ucrtbase lacks functions that NumPy calls.
export WINEPATH WINEDLLOVERRIDES='mscoree,mshtml,wbemprox,winedbg.exe=;ucrtbase=n,b'

_install_wine || return
# Debian's `wine` is a script that complains on every run when 32-bit Wine is missing.
WINE=$(command -v wine64 || command -v /usr/lib/wine/wine64 || command -v wine)
mkdir -p "$SIXBYFOUR_WINE"
# pip reads markers as Linux would, so it misses that pytest needs colorama on Windows.
_install_windows_python && _make_wine_prefix && wine_pip -r "$(dirname "${BASH_SOURCE[0]}")/../requirements.txt" colorama tzdata
