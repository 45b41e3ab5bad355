#!/usr/bin/env bash
# musterd with more idle connections at its gRPC port than it may have descriptors.
#
#   few_descriptors_test.sh BIN_FOLDER
set -euo pipefail
source "$(dirname "$0")/../../../tools/setup/common.sh"

scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || { kill "$server" && wait "$server"; }; rm -rf "$scratch"' EXIT
cd "$scratch"
export PATH=$1:$PATH XDG_CONFIG_HOME=$scratch/config

exec {out}< <(ulimit -n 256 && exec musterd --data data --listen 127.0.0.1:0 --web off 2>log)
server=$!
read -r -t 60 -u "$out" ready || die "musterd did not start: $(<log)"
muster login "muster://${ready#*grpc=}/#$(<data/owner.token)" >/dev/null
muster new war --preset storm-of-chaos --with reserves >/dev/null
due=$(muster balance reserve:chaos --campaign war)

give() {
  timeout 30 muster adjust reserve:chaos 1 --reason owed --yes --campaign war >/dev/null ||
    die "no command got through $1: $(<log)"
}

idlers=()
for _ in {1..400}; do
  exec {idler}<>"/dev/tcp/127.0.0.1/${ready##*:}"
  idlers+=("$idler")
done
give "beside the idle connections"
for idler in "${idlers[@]}"; do exec {idler}>&-; done
give "after they had gone"
[[ $(muster balance reserve:chaos --campaign war) == $((due + 2)) ]] || die "the reserve is wrong"
