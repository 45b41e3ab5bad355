#!/usr/bin/env bash
# Runs every row of muster-bench at a tiny scale, and checks the work that it counted. It asks
# nothing of the times.
#
#   smoke_test.sh MUSTER_BENCH
set -euo pipefail
source "$(dirname "$0")/../setup/common.sh"

program=$1
install_modules "$root/tools/bench"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod go+x "$scratch" # Under root, PostgreSQL runs as another user.

# bench OPTION...
bench() {
  "$program" --scale 0.002 --runs 1 --clients 3 --scratch "$scratch" \
    --message-db "$root/tools/bench/node_modules/@eventide/message-db" "$@"
}

# expect ROW PATTERN...: each matches a line in that row of the report.
expect() {
  local row pattern
  row=$(sed -n "/^$1: /,/^$/p" <<<"$report")
  for pattern in "${@:2}"; do
    grep -qE "$pattern" <<<"$row" || die "no line of the row $1 matches '$pattern' in: $report"
  done
}

# At this scale a season is 5 commands, or one batch; the long campaign is 200.
report=$(bench)
expect many 'Command mix +[a-z]' 'Muster .*; 15 counted' 'Message DB .*; 15 counted' \
  'Bare .*; 15 counted'
expect stream 'Muster .*; 15 counted' 'Bare .*; 15 counted' 'Rate / bare +[0-9]' 'Median entry +[1-9]'
expect postgres 'Muster .*; 15 counted'
expect watch 'From write to watcher +mean [0-9]'
expect one 'Muster .*; 10 counted' 'Message DB .*; 10 counted' 'Bare .*; 10 counted'
expect batches 'Muster .*; 200 counted' 'Message DB .*; 200 counted'
expect rebuild 'From a snapshot .*; 200 counted' 'With no snapshot .*; 200 counted' \
  'Message DB.*; 200 counted'
expect past 'View +mean [0-9]' 'Rewind +mean [0-9]'
expect late 'Around entry 10 +mean [0-9]' 'Up to entry 200 +mean [0-9]'
expect disk 'Muster +[1-9][0-9,]* bytes' 'Message DB +[1-9][0-9,]* bytes'
expect crowd '20 campaigns of 10 commands, 3 watchers' 'Peak memory, MB +[1-9]'
expect turn '144 hexes, 4 armies +[0-9]' '1440 hexes, 40 armies +[0-9]'
expect club '20 players, 20 things +[0-9]' '200 players, 200 things +[0-9]'
expect scripts 'A scripted raid +[0-9]' 'Forms in tile-empires +[0-9]' 'Scripts run to load +0'
expect memory 'Its entries +[0-9]'
expect sealed '10 raise, in a batch +[0-9]' '10 split, one by one +[0-9]'
expect fairness 'Idle +mean [0-9]' 'Previews +mean [0-9]' 'Disputes +mean [0-9]'

# Each verdict follows from the figure and the target beside it, to within their rounding.
verdicts=$(sed -nE 's/.* ([0-9.,e-]+); target (at )?([a-z]+) ([0-9.]+): /\1 \3 \4 /p' <<<"$report")
tr -d , <<<"$verdicts" | awk '
  $1 != $3 && (($2 == "least") == ($1 > $3)) != ($4 == "met") { wrong = 1 }
  END { exit wrong || NR != 29 }' || die "there are not 29 right verdicts in: $report"

report=$(bench --rows many,disk --store postgresql --tapes "$scratch")
rm "$scratch"/*.tape
expect many 'Muster .*; 15 counted'
expect disk 'Muster +[1-9][0-9,]* bytes'
[[ $report != *turn:* ]] || die "a row that was not asked for ran"

! bench --rows one --musterd /bin/false >/dev/null 2>&1 || die "a server that fails was measured"
[[ -z $(ls -A "$scratch") ]] || die "it left files behind"
