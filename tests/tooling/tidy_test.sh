#!/usr/bin/env bash
# tools/tidy.py reads only what a change touches, and lets no changed file escape.
set -euo pipefail
source "$(dirname "$0")/../../tools/setup/common.sh"

scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir build
cp "$root/.clang-tidy" .
echo build >.gitignore
echo 'int* Shared();' >shared.h
echo 'int One() { return 1; }' >one.cc
echo '#include "shared.h"' >two.cc
echo '#include "shared.h"' >three.cc
jq -n --arg here "$scratch" \
  '[("one", "two", "three") | "\($here)/\(.).cc" | {file: ., command: "c++ -o unused -c \(.)"}]' \
  >build/compile_commands.json
git init --quiet
git add .
git -c user.name=Test -c user.email=test@example.com commit --quiet --message 'Start'
fault='inline int* Null() { return 0; }'

# expect passes|fails WORDS [SINCE]: then undoes the change.
expect() {
  local said outcome=passes
  said=$("$python" "$root/tools/tidy.py" "$scratch/build" 1 "${3:-HEAD}" 2>&1) || outcome=fails
  [[ $outcome == "$1" && $said == *"$2"* ]] || die "expected: $1, with '$2'. It $outcome: $said"
  git checkout --quiet . && git clean --quiet --force
}

expect passes 'reads 0 of 3'
expect passes 'reads 3 of 3' never
echo '// A comment.' >>one.cc && expect passes 'reads 1 of 3'
echo '# A comment.' >>.clang-tidy && expect passes 'reads 3 of 3'
echo '// A comment.' >>shared.h && expect passes 'reads 1 of 3'
echo 'template <typename T> T Make();' >>shared.h && expect passes 'reads 2 of 3'
echo "$fault" >>one.cc && expect fails 'one.cc:2'
echo "$fault" >>shared.h && expect fails 'shared.h:2'
echo "$fault" >unused.h && expect fails 'nothing in the build includes it'
