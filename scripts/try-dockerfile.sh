#!/usr/bin/env bash
# usage: scripts/try-dockerfile.sh REACH
#
# Carries out examples/docker/Dockerfile without a container engine, in a bare Debian root, and then
# uses the result offline. Needs root, debootstrap, Debian's mirror and the registries.
set -euo pipefail

[ $# -eq 1 ] || { echo "usage: $0 REACH" >&2; exit 2; }
example=$(dirname "$0")/../examples/docker
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
root=$work/root context=$work/context

# What the instructions so far have set.
user=root folder=/ path=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
start='' namespaces=(--mount --pid)

fail() {
  echo "failed: $*" >&2
  exit 1
}

# Runs a shell command in the root. Its /proc is mounted in a namespace that ends with it.
inside() {
  local home
  home=$(awk -F: -v user="$user" '$1 == user { print $6 }' "$root/etc/passwd")
  unshare "${namespaces[@]}" --fork --mount-proc="$root/proc" \
    chroot --userspec="$user:$user" "$root" env -i -C "$folder" HOME="$home" PATH="$path" \
    ${SSL_CERT_FILE:+SSL_CERT_FILE=/etc/host-certificates.pem} sh -c "$1" < /dev/null
}

from() {
  [[ $1 =~ ^debian:([a-z]+)-slim$ ]] || fail "can't stand in for the image $1"
  unshare --mount debootstrap --variant=minbase "${BASH_REMATCH[1]}" "$root" > "$work/log" ||
    { tail "$work/log" >&2; fail debootstrap; }
  # As an engine does, let the build find the network that the host has.
  cp /etc/hosts /etc/resolv.conf "$root/etc/"
  [ -z "${SSL_CERT_FILE-}" ] || install -m 644 "$SSL_CERT_FILE" "$root/etc/host-certificates.pem"
}

copy() {
  local owner=root:root words target file
  read -ra words <<< "$1"
  if [[ ${words[0]} == --chown=* ]]; then
    owner=${words[0]#--chown=} words=("${words[@]:1}")
  fi
  target=${words[-1]}
  [[ $target == /* ]] || target=$folder/$target
  for file in "${words[@]:0:${#words[@]}-1}"; do
    cp "$context/$file" "$root$target"
    chroot "$root" chown "$owner" "$target/$file"
  done
}

mkdir "$context"
cp "$example/reach.yaml" "$context"
install -m 755 "$1" "$context/reach"
REACH_HOME=$work/home "$context/reach" lock --file "$context/reach.yaml"

# shellcheck disable=SC2162 # Without -r, read joins continued lines, as Docker does.
while read instruction rest <&3; do
  [[ -n $instruction && $instruction != \#* ]] || continue
  echo "==> $instruction $rest"
  case "$instruction $rest" in
    FROM\ *) from "$rest" ;;
    RUN\ *) inside "$rest" ;;
    COPY\ *) copy "$rest" ;;
    USER\ *) user=$rest ;;
    WORKDIR\ *) folder=$rest ;;
    ENV\ PATH=*) path=$(inside "echo \"${rest#PATH=}\"") ;;
    CMD\ *) start=$(tr -d '[]",' <<< "$rest") ;;
    *) fail "can't carry out $instruction $rest" ;;
  esac
done 3< "$example/Dockerfile"

echo "==> Passing the home through tar, as a layer is: new inodes, and times in whole seconds"
tar -C "$root" --format=gnu --numeric-owner --remove-files -cf "$work/layer.tar" home
tar -C "$root" --numeric-owner -xf "$work/layer.tar"

echo "==> Using the image, with no network"
namespaces+=(--net)
[ "$(inside 'id -u')" != 0 ] || fail "the image runs as root"
inside '! command -v python3 && ! command -v node' || fail "the root is not bare"
inside 'reach plan --check'
inside 'yt-dlp --version && defuddle --version'
inside "$start"
echo "ok: the image works, and the home takes $(du -sm "$root/home" | cut -f1) MiB"
