#!/usr/bin/env bash
# usage: unshare --user --map-root-user --mount --net scripts/read-under-qemu.sh REACH
#
# Has an Arm build of reach apply a manifest and read a page from a loopback server. reach converts
# a page in a child process, so qemu is registered for Arm programs, in this namespace alone.
set -euo pipefail

reach=$(realpath "$1")
ip link set lo up
mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
work=$(mktemp -d)
trap 'kill "${server:-}" 2> /dev/null; rm -rf "$work"' EXIT
cd "$work"

# A wrapper, since reach's children get an emptied environment and would lose QEMU_LD_PREFIX.
printf '#!/bin/sh\nexec %s -L /usr/aarch64-linux-gnu "$@"\n' "$(command -v qemu-aarch64)" > qemu
chmod +x qemu
# Bytes 18 and 19 of an ELF file name its processor.
printf '%s' ":arm:M:18:\\xb7\\x00::$work/qemu:" > /proc/sys/fs/binfmt_misc/register

sentence='The harbour master logged eleven boats before the fog came in, and none after it.'
echo "<title>Log</title><article><h1>Log</h1><p>$sentence</p><p>It <b>lifted</b> at noon.</p></article>" > log.html
python3 -m http.server --bind 127.0.0.1 8000 > /dev/null 2>&1 &
server=$!
printf 'profile: server\nchannels: [web]\nbackends: {web: builtin}\n' > reach.yaml

env -i HOME="$work" "$reach" apply
for _ in $(seq 100); do
  (: < /dev/tcp/127.0.0.1/8000) 2> /dev/null && break
  sleep 0.1
done
env -i HOME="$work" "$reach" read http://127.0.0.1:8000/log.html | tee page.md
grep --quiet --fixed-strings "$sentence" page.md
grep --quiet --fixed-strings 'It **lifted** at noon.' page.md
