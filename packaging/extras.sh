#!/usr/bin/env bash
# extras.sh PROGRAMS OUT: writes the manual pages and the completion scripts under OUT, from what
# the programs in the folder PROGRAMS print.
set -euo pipefail
umask 022
programs=$1
out=$2

# With no login, so that nothing of the builder's own campaigns gets in.
run() { env -i XDG_CONFIG_HOME="$out/no-config" "$programs/$1" "${@:2}"; }

# commands PROGRAM: the commands that its help lists, one on each line.
commands() {
  run "$1" --help | sed -n '/^\(Options\|Positionals\):/,/^$/d; s/^  \([a-z][a-z-]*\( [a-z][a-z-]*\)\?\)  .*/\1/p'
}

# page SECTION SEE_ALSO PROGRAM [COMMAND...]
page() {
  local name="${*:3}"
  name=${name// /-}
  run "${@:3}" --help |
    awk -v name="$name" -v section="$1" -v see="$2" -v version="$version" -v command="${*:3}" \
      -f "$(dirname "$0")/extras.awk" | gzip -9n >"$out/man/man$1/$name.$1.gz"
}

# manual SECTION PROGRAM OTHER: a page for the program, and one for each of its commands.
manual() {
  local words see=$3
  mkdir -p "$out/man/man$1"
  while read -ra words; do
    page "$1" "$2($1)" "$2" "${words[@]}"
    see+=" $2$(printf -- '-%s' "${words[@]}")($1)"
  done < <(commands "$2")
  page "$1" "$see" "$2"
}

# script SHELL PATH
script() {
  mkdir -p "$out/share/${2%/*}"
  run muster completion "$1" >"$out/share/$2"
}

rm -rf "$out/man" "$out/share"
version=$(run muster --version)
manual 1 muster 'musterd(8)'
manual 8 musterd 'muster(1)'
script bash bash-completion/completions/muster
script zsh zsh/vendor-completions/_muster
script fish fish/vendor_completions.d/muster.fish
touch "$out/done"
