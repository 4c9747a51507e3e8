#!/usr/bin/env bash
# Runs scripts/check_windows.py on a Linux machine: under wine 10, with only a loopback network.
#
#   scripts/under-wine.sh FOLDER REACH_EXE [ARGUMENT...]
#
# The first run puts Debian 13's wine and conda-forge's Python for Windows in FOLDER (1.2 GB). Wine 8
# lacks a library that Rust's programs need. It takes root, mmdebstrap, bubblewrap and micromamba.
set -euo pipefail

[ $# -ge 2 ] || { sed -n 4p "$0" >&2; exit 2; }
mkdir -p "$1"
folder=$(realpath "$1") reach=$(realpath "$2") scripts=$(realpath "$(dirname "$0")")
shift 2

in_wine() {
  # The inner shell expands these.
  # shellcheck disable=SC2016
  bwrap --bind "$folder/root" / --dev /dev --proc /proc --tmpfs /tmp \
    --unshare-net --unshare-pid --die-with-parent --bind "$folder" /mnt/wine \
    --ro-bind "$scripts" /mnt/scripts --ro-bind "$reach" /mnt/reach.exe --chdir /tmp \
    --clearenv --setenv PATH /usr/bin --setenv HOME /tmp --setenv LANG C.UTF-8 \
    --setenv WINEPREFIX /mnt/wine/prefix --setenv WINESERVER /usr/lib/wine/wineserver64 \
    --setenv WINEDLLOVERRIDES 'mscoree,mshtml=;winedbg.exe=d' --setenv WINEDEBUG -all \
    /usr/bin/bash -c 'timeout 900 /usr/lib/wine/wine64 "$@"; status=$?
      "$WINESERVER" -k; "$WINESERVER" -w; exit $status' - "$@" < /dev/null 2>&1 | cat
}

if [ ! -e "$folder/ready" ]; then
  if [ ! -x "$folder/root/usr/lib/wine/wine64" ]; then
    mmdebstrap --variant=extract --include=wine,wine64,dash,coreutils,bash,base-files,libc-bin \
      trixie "$folder/root"
  fi
  # The package's install script, which was not run, makes this file. Without it wine hangs.
  zlib=$folder/root/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll
  cp "$folder/root/usr/x86_64-w64-mingw32/lib/zlib1.dll" "$zlib"
  { printf 'Wine builtin DLL'; head -c16 /dev/zero; } |
    dd of="$zlib" bs=1 seek=64 conv=notrunc status=none
  micromamba create --yes --prefix "$folder/python" --platform win-64 \
    --override-channels --channel conda-forge python=3.13 > /dev/null
  in_wine wineboot --init
  touch "$folder/ready"
fi

in_wine /mnt/wine/python/python.exe -B -u 'Z:\mnt\scripts\check_windows.py' \
  --reach 'Z:\mnt\reach.exe' "$@"
