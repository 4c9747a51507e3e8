#!/usr/bin/env bash
# usage: scripts/package.sh BINARY TARGET FOLDER
#
# Writes FOLDER/reach-TARGET.tar.gz, with the binary and its shell completions, and a checksum beside it.
set -euo pipefail

[ $# -eq 3 ] || { echo "usage: $0 BINARY TARGET FOLDER" >&2; exit 2; }
binary=$1 name=reach-$2 folder=$3

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$stage/$name/completions" "$folder"
install -m 755 "$binary" "$stage/$name/reach"
for pair in bash:reach.bash fish:reach.fish zsh:_reach; do
  "$stage/$name/reach" completions "${pair%:*}" > "$stage/$name/completions/${pair#*:}"
done

cd "$folder"
# Without the variable, the tar of macOS adds a file for each one's extended attributes.
COPYFILE_DISABLE=1 tar -czf "$name.tar.gz" -C "$stage" "$name"
if command -v sha256sum > /dev/null; then
  sha256sum "$name.tar.gz"
else
  shasum -a 256 "$name.tar.gz"
fi > "$name.tar.gz.sha256"
