#!/usr/bin/env bash
# `tools/api check` catches each kind of break, in a copy with no git history, as a tarball is.
set -euo pipefail
source "$(dirname "$0")/../../tools/setup/common.sh"

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
install_modules "$root/tools/buf"
mkdir -p "$copy/tools/buf"
cp -r "$root"/tools/{api,reference.py,setup} "$copy/tools"
cp -r "$root/proto" "$copy"
ln -s "$root/tools/buf/node_modules" "$copy/tools/buf"
cd "$copy"

# after FILE SED_SCRIPT: what the check says of that edit.
after() {
  local file=proto/muster/$1
  sed -i "$2" "$file"
  ! cmp -s "$file" "$root/$file" || die "$2 does not change $file"
  [[ ${3:-} == stale ]] || tools/api reference
  if said=$(tools/api check 2>&1); then said=passed; fi
}

expect() {
  [[ $said == *"$1"* ]] || die "expected \"$1\", but the check said: $said"
  cp -r "$root/proto" .
}

after v1/log.proto 's|^message Head {|&\n  // A new field.\n  int64 added = 99;|'
grep -qF -- "- \`added\` int64: A new field." docs/reference/muster.v1.md
expect passed

after v1/log.proto "s|The last entry's number|Other words|" stale
expect "The reference is stale"

after v1/log.proto 's|bytes hash = 2;|bytes hash = 3;|'
expect 'field "2" with name "hash" on message "Head" was deleted'

after v1/play_service.proto '/rpc Submit/d'
expect 'RPC "Submit" on service "PlayService" was deleted'

after weather/v1/weather.proto '0,/int32/s//string/'
expect 'changed type from "int32" to "string"'

# A release makes today's API the one to keep.
after v1/log.proto 's|bytes hash = 2;|bytes fingerprint = 2;|'
[[ $said == *'changed name from "hash" to "fingerprint"'* ]] || die "a renaming passed: $said"
tools/api baseline
tools/api check
