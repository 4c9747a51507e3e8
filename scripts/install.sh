#!/bin/sh
# Installs reach from a folder of release files, once the archive matches its checksum.
# Everything is in functions, so a download of this script that was cut short does nothing.
set -eu

usage() {
  cat << 'END'
usage: sh install.sh [--to FOLDER] [--sha256 HEX] URL

  URL            Where the release's files are, without a file's name
  --to FOLDER    Where to put reach (default: ~/.local/bin)
  --sha256 HEX   The archive's checksum. Without it, the one beside the archive is used,
                 which finds a damaged download but not a server that was tampered with.
END
}

fail() {
  printf 'error: %s\n' "$1" >&2
  exit "${2:-1}"
}

target() {
  case $(uname -m) in
    x86_64 | amd64) processor=x86_64 ;;
    aarch64 | arm64) processor=aarch64 ;;
    *) fail "reach has no build for the processor $(uname -m)" ;;
  esac
  case $(uname -s) in
    Darwin) echo "$processor-apple-darwin" ;;
    Linux)
      getconf GNU_LIBC_VERSION > /dev/null 2>&1 || fail "reach needs glibc, which this Linux lacks"
      echo "$processor-unknown-linux-gnu"
      ;;
    *) fail "this script serves Linux and macOS; on Windows, unpack the zip archive" ;;
  esac
}

download() {
  if command -v curl > /dev/null; then
    curl --fail --silent --show-error --location --globoff --proto-redir '=https' \
      --output "$work/$1" --url "$url/$1"
  elif command -v wget > /dev/null; then
    wget --quiet --output-document "$work/$1" -- "$url/$1"
  else
    fail "downloading needs curl or wget"
  fi || fail "could not download $1; check that the address is that of the release's folder"
}

sha256() {
  if command -v sha256sum > /dev/null; then
    sha256sum < "$1"
  else
    shasum -a 256 < "$1"
  fi | cut -c 1-64
}

main() {
  url='' folder='' expected=''
  while [ $# -gt 0 ]; do
    case $1 in
      -h | --help) usage && exit ;;
      --to | --sha256)
        [ -n "${2:-}" ] || fail "$1 needs a value" 2
        if [ "$1" = --to ]; then folder=$2; else expected=$2; fi
        shift
        ;;
      -*) fail "unknown option $1; see --help" 2 ;;
      *)
        [ -z "$url" ] || fail "give one address; see --help" 2
        url=${1%/}
        ;;
    esac
    shift
  done
  [ -n "$url" ] || { usage >&2 && exit 2; }
  folder=${folder:-$HOME/.local/bin}
  name=reach-$(target)

  # Beside its destination, so that the last step is a rename, and a noexec /tmp does not matter.
  mkdir -p -- "$folder"
  folder=$(CDPATH='' cd -- "$folder" && pwd)
  [ ! -d "$folder/reach" ] || fail "$folder/reach is a folder; choose another place with --to"
  work=$(mktemp -d "$folder/.reach-install.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  trap 'exit 1' HUP INT TERM

  download "$name.tar.gz"
  if [ -z "$expected" ]; then
    download "$name.tar.gz.sha256"
    expected=$(head -n 1 "$work/$name.tar.gz.sha256" | cut -c 1-64)
  fi
  expected=$(printf %s "$expected" | tr A-F a-f)
  found=$(sha256 "$work/$name.tar.gz")
  [ -n "$found" ] || fail "checking the archive needs sha256sum or shasum; nothing was installed"
  [ "$found" = "$expected" ] ||
    fail "$name.tar.gz has the checksum $found, which is not the one expected; nothing was installed"

  tar -xzof "$work/$name.tar.gz" -C "$work" "$name/reach"
  version=$("$work/$name/reach" --version) ||
    fail "reach does not start here; it needs glibc 2.28 or macOS 13, and nothing was installed"
  mv -f "$work/$name/reach" "$folder/reach"

  printf 'Installed %s in %s\n' "$version" "$folder"
  case :$PATH: in
    *":$folder:"*) ;;
    *) echo "Add that folder to your PATH." ;;
  esac
}

main "$@"
