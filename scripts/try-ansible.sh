#!/usr/bin/env bash
# usage: scripts/try-ansible.sh REACH
#
# Runs examples/ansible against three users that it creates on this machine and then removes.
# Needs root, the registries, /usr/bin/python3, and ansible-playbook on PATH.
set -euo pipefail

[ $# -eq 1 ] || { echo "usage: $0 REACH" >&2; exit 2; }
example=$(dirname "$0")/../examples/ansible
users=(reach-fleet-1 reach-fleet-2 reach-fleet-3)
profiles=(server server local)
created=()
work=$(mktemp -d)

clean_up() {
  for user in "${created[@]}"; do userdel "$user"; done
  rm -rf "$work"
}
trap clean_up EXIT

fail() {
  echo "failed: $*" >&2
  exit 1
}

play() {
  ansible-playbook -i inventory.yml playbook.yml "$@" < /dev/null > log 2>&1
}

# usage: expect CLAIM CHANGES [OPTION...], with the number of changed tasks for each host.
expect() {
  local claim=$1 expected=$2 changes
  shift 2
  play "$@" || { cat log >&2; fail "$claim"; }
  changes=$(sed -n 's/^reach-fleet-.* changed=\([0-9]*\) .*/\1/p' log | xargs)
  [ "$changes" = "$expected" ] || { cat log >&2; fail "$claim: changed $changes, not $expected"; }
  echo "ok: $claim (changed: $changes)"
}

# Every file of the users but Ansible's own, with its size and time.
snapshot() {
  find homes -name .ansible -prune -o ! -type d -printf '%p %s %T@\n' | sort
}

expect_check() {
  local before
  before=$(snapshot)
  expect "$@" --check
  [ "$(snapshot)" = "$before" ] || fail "check mode wrote to a host"
}

as_user() {
  local user=$1
  shift
  runuser -u "$user" -- env -i -C "$work/homes/$user/agent" HOME="$work/homes/$user" \
    PATH="$work/homes/$user/.local/bin:/usr/bin:/bin" "$@"
}

cp "$example"/{playbook.yml,reach.yaml} "$work"
install -m 755 "$1" "$work/reach"
chmod 755 "$work"
cd "$work"
mkdir homes
export PATH=$work:$PATH ANSIBLE_HOME=$work/ansible ANSIBLE_PIPELINING=true LC_ALL=C.UTF-8
REACH_HOME=$work/controller reach lock > log 2>&1 || { cat log >&2; fail "reach lock"; }

cat > inventory.yml << END
agents:
  vars:
    ansible_connection: local
    ansible_python_interpreter: /usr/bin/python3
    ansible_become: true
    ansible_become_method: su
    ansible_become_flags: --login
    ansible_become_user: "{{ inventory_hostname }}"
    reach_binary: $work/reach
    reach_environment: {${SSL_CERT_FILE:+SSL_CERT_FILE: $SSL_CERT_FILE}}
  hosts:
END
for index in "${!users[@]}"; do
  user=${users[index]}
  useradd --create-home --home-dir "$work/homes/$user" --shell /bin/sh "$user"
  created+=("$user")
  echo "    $user: {reach_profile: ${profiles[index]}}" >> inventory.yml
done

expect_check "check mode works on hosts that have nothing" "3 3 3"
expect "the first run installs" "3 3 3"
for user in "${users[@]}"; do as_user "$user" reach run gh --version > /dev/null; done
as_user "${users[2]}" reach run opencli --version > /dev/null
echo "ok: each user's tools run"

before=$(snapshot)
expect "the second run changes nothing" "0 0 0"
[ "$(snapshot)" = "$before" ] || fail "the second run wrote to a host"
expect_check "check mode agrees" "0 0 0"

rm -r "homes/${users[1]}/agent/.claude"
expect_check "check mode finds the host whose skill was deleted" "0 1 0"
expect "a run repairs that host alone" "0 1 0"

echo 'versions: {gh: "0.0.1"}' >> reach.yaml
before=$(snapshot)
if play || ! grep -q 'reach.lock is stale' log; then cat log >&2; fail "a stale lock was not refused"; fi
[ "$(snapshot)" = "$before" ] || fail "a stale lock reached a host"
echo "ok: a stale lock is refused before any host is touched"
cp "homes/${users[0]}/agent/reach.yaml" reach.yaml

{ reach add hackernews && REACH_HOME=$work/controller reach lock; } > log 2>&1 ||
  { cat log >&2; fail "adding a channel"; }
expect_check "check mode finds a changed manifest" "2 2 2"
expect "a run applies it" "2 2 2"
expect "and the next changes nothing" "0 0 0"
