#!/usr/bin/env bash
# usage: scripts/cross-check.sh [CHECK...]
#
# Checks reach for other systems, from x86-64 Debian. With no CHECK it makes them all:
#
#   macos      clippy for Apple silicon, tests included. Linking would need Apple's frameworks.
#   windows    clippy for Windows
#   arm        clippy and a build for Arm Linux, which then reads a page under qemu
#   wine       a build for Windows, and scripts/check_windows.py under wine 10
#
# It needs micromamba, and root to install what Debian lacks. rustup's standard libraries are not
# used, so that it also works behind a package mirror: each is built from source. The toolchains
# take 3 GB, in CROSS_TOOLS or else in target/cross-tools.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${CARGO_TARGET_DIR:-$PWD/target}
tools=${CROSS_TOOLS:-$target/cross-tools}
rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1.0/p' Cargo.toml)

install_debian() {
  dpkg -s "$@" > /dev/null 2>&1 && return
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends "$@"
}

install_rust() {
  [ -x "$tools/rs/bin/cargo" ] && return
  micromamba create --quiet --yes --prefix "$tools/rs" --no-deps \
    --override-channels --channel conda-forge \
    "rust=$rust" "rust-src=$rust" "rust-std-x86_64-unknown-linux-gnu=$rust"
}

install_zig() {
  [ -x "$tools/py/bin/cargo-zigbuild" ] && return
  python3 -m venv "$tools/py"
  "$tools/py/bin/pip" install --quiet ziglang==0.15.2 cargo-zigbuild==0.24.1
}

# cross SUBCOMMAND TARGET [ARGUMENT...]
cross() {
  local cargo=cargo
  install_rust
  if [[ $2 == *windows* ]]; then
    install_debian gcc-mingw-w64-x86-64-win32
  else
    install_zig
    cargo='cargo-zigbuild'
  fi
  # RUSTC_BOOTSTRAP lets a stable cargo take -Zbuild-std.
  PATH=$tools/rs/bin:$tools/py/bin:$PATH RUSTC_BOOTSTRAP=1 AWS_LC_SYS_PREBUILT_NASM=1 \
    "$cargo" "$1" --locked -Zbuild-std --profile cross --target "$2" "${@:3}"
}

# `cargo clippy` is `cargo check` through this wrapper. A build through it has the same lints, and
# spares each dependency a second pass.
lint_and_build() {
  RUSTC_WORKSPACE_WRAPPER=$tools/rs/bin/clippy-driver CLIPPY_ARGS=-Dwarnings cross build "$1"
}

[ $# -gt 0 ] || set -- macos windows arm wine
for check in "$@"; do
  case $check in
    macos) cross clippy aarch64-apple-darwin --all-targets -- -D warnings ;;
    windows) cross clippy x86_64-pc-windows-gnu -- -D warnings ;;
    arm)
      lint_and_build aarch64-unknown-linux-gnu.2.28
      install_debian qemu-user libc6-arm64-cross libgcc-s1-arm64-cross iproute2
      unshare --user --map-root-user --mount --net \
        scripts/read-under-qemu.sh "$target/aarch64-unknown-linux-gnu/cross/reach"
      ;;
    wine)
      lint_and_build x86_64-pc-windows-gnu
      install_debian mmdebstrap bubblewrap
      scripts/under-wine.sh "$tools/wine" "$target/x86_64-pc-windows-gnu/cross/reach.exe"
      ;;
    *)
      echo "there is no check called $check; see the top of $0" >&2
      exit 2
      ;;
  esac
  echo "ok $check"
done
