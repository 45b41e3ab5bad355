# shellcheck shell=bash
# What the scripts in tools/ share. They source it.
#
#   MUSTER_BUILD_DIR   where to build; build/ unless set
#   MUSTER_JOBS        how many things to do at once; the number of cores unless set

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # The scripts use it.
build=$(realpath -m "${MUSTER_BUILD_DIR:-$root/build}")
jobs=${MUSTER_JOBS:-$(nproc)}
# Debian's packages are for its own Python, whichever comes first on the PATH.
# shellcheck disable=SC2034
python=/usr/bin/python3

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

# Prints the comment at the top of the running script.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "${BASH_SOURCE[-1]}"; }

# bad_usage WORDS
bad_usage() {
  printf '%s: %s\n\n' "${0##*/}" "$*" >&2
  usage >&2
  exit 2
}

# install_packages PURPOSE...: installs what is missing of packages.txt.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    say "This is not Debian, so nothing is installed. tools/setup/packages.txt lists what is needed."
    return
  fi
  local purpose package missing=() as_root=()
  # Any Node from 18 on will do, so Debian's is installed only where there is none.
  command -v npm >/dev/null || set -- "$@" npm
  while read -r purpose package; do
    [[ -n $package && " $* " == *" $purpose "* ]] || continue
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done <"$root/tools/setup/packages.txt"
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  # One unreachable source need not stop the install, which fails by itself if it must.
  "${as_root[@]}" apt-get update -qq || say "Some package lists could not be updated"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" </dev/null

  # Debian starts these as it installs them, two of them on port 80. The tests start their own.
  for package in "${missing[@]}"; do
    [[ -d /run/systemd/system && $package =~ ^(caddy|nginx-light|pgbouncer)$ ]] || continue
    "${as_root[@]}" systemctl disable --quiet --now "${package%-light}"
  done
}

# install_modules FOLDER: what its package-lock.json lists, unless that is there already.
install_modules() {
  [[ $1/package-lock.json -nt $1/node_modules/.package-lock.json ]] || return 0
  npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund --loglevel=error
}

# install_from_conda_forge PROGRAM: one that Debian 12 lacks. Without it, its one test is skipped.
install_from_conda_forge() {
  local folder=$build/$1
  ! command -v "$1" >/dev/null && [[ ! -x $folder/bin/$1 ]] || return 0
  if command -v micromamba >/dev/null; then
    say "Installing $1 in $folder"
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$1" && return
  fi
  say "There is no $1, so its one test will be skipped"
}

# configure FOLDER [CMAKE_OPTION...]. The scripts share options, so none undoes another's build.
configure() {
  cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING -DMUSTER_WERROR=ON "${@:2}" >/dev/null
}

# compile FOLDER [TARGET...]: everything, if no target is named.
compile() { ninja -C "$1" -j "$jobs" "${@:2}"; }

# run_tests FOLDER [CTEST_OPTION...]. Many tests spend their time waiting, so there are more at once
# than there are jobs.
run_tests() {
  ctest --test-dir "$1" -j $((jobs * 3 / 2)) --output-on-failure --no-tests=error "${@:2}"
}
