#!/usr/bin/env bash
# musterd on a disk that really fills: a small tmpfs, in a mount namespace of the test's own. Where
# the system allows no such namespace, the test is skipped.
#
#   full_disk_test.sh BIN_FOLDER
set -euo pipefail
source "$(dirname "$0")/../../../tools/setup/common.sh"

if [[ -z ${2:-} ]]; then
  unshare --map-root-user --mount true || exit 77
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  unshare --map-root-user --mount "$0" "$1" "$scratch"
  exit
fi

cd "$2"
export PATH=$1:$PATH XDG_CONFIG_HOME=$2/config
mkdir disk
mount -t tmpfs -o size=96m tmpfs disk || exit 77
server=
trap '[[ -z $server ]] || kill "$server"' EXIT

start() {
  local ready
  exec {out}< <(exec musterd --data disk/data --listen 127.0.0.1:0 --web off 2>>log)
  server=$!
  read -r -t 60 -u "$out" ready || die "musterd did not start: $(<log)"
  muster login "muster://${ready#*grpc=}/#$(<disk/data/owner.token)" >/dev/null
}

stop() {
  kill "$server"
  wait "$server" || die "musterd stopped with status $?: $(<log)"
  server=
}

fill() { cat /dev/zero >>disk/ballast 2>/dev/null || true; }

# refused COMMAND...: it fails, says why, and does not crash.
refused() {
  local said status=0
  said=$("$@" 2>&1) || status=$?
  ((status > 0 && status < 128)) || die "$* gave status $status: $said"
  grep -qiE 'disk is full|no space left' <<<"$said" || die "$* said: $said"
  [[ $said != *"Not reached"* ]] || die "$* said: $said"
}

# Each adds a point to the reserve, with a file of 1 MiB.
give() {
  head -c 1M /dev/urandom >photo
  muster adjust reserve:chaos 1 --reason owed --attach photo --yes --campaign war >/dev/null
}
reserve() { muster balance reserve:chaos --campaign war; }
expect_reserve() { [[ $(reserve) == "$1" ]] || die "the reserve is $(reserve), not $1"; }

start
muster new war --preset storm-of-chaos --with reserves >/dev/null
muster backup backups >/dev/null
due=$(reserve)

# The disk fills before the write-ahead log has been allotted room, and then after it has, so that
# the first to fail is the writing of a table.
stop && start
for _ in 1 2; do
  fill
  while give 2>/dev/null; do due=$((due + 1)); done
  refused give
  expect_reserve "$due"
  rm disk/ballast
  give
  due=$((due + 1))
  expect_reserve "$due"
done

fill
stop
fill
refused timeout 60 musterd --data disk/data --listen 127.0.0.1:0 --web off
refused musterd repair --data disk/data --yes
refused musterd restore backups --data disk/restored
[[ -z $(find disk -name 'restoring-*' -o -name 'salvaging-*') ]] || die "something was left behind"

rm disk/ballast
start
expect_reserve "$due"
muster audit --campaign war
stop
