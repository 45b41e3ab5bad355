"""Runs clang-tidy on every C++ file that has changed since a commit.

    tidy.py BUILD JOBS SINCE

It reads the unity batches that the compiler does, so the heavy headers are parsed once for each
batch and not for each file. To clang-tidy, our .cc files are then headers: see .clang-tidy.

It reads only enough batches to cover the changed files, and fails if a file is in none. A changed
header that has a template is read in every batch that includes it. It reads them all if SINCE is
not a commit that git has here, or if the checks have changed. A batch that has passed as it stands
is not read again.
"""

import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CONFIG = Path(".clang-tidy")
TIDY = ["clang-tidy-19", f"--config-file={CONFIG}", "--quiet"]


@dataclass(frozen=True)
class Unit:
    file: Path
    compiler: str
    flags: tuple[str, ...]


def units_of(build: Path) -> list[Unit]:
    """The project's own translation units, without g++'s precompiled headers."""
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        if any(file.is_relative_to(build / theirs) for theirs in ("generated", "proto")):
            continue
        compiler, *flags = shlex.split(entry["command"].partition(" -o ")[0])
        if "-include" in flags:
            del flags[flags.index("-include"):flags.index("-include") + 2]
        if not file.name.startswith("cmake_pch"):
            units.append(Unit(file, compiler, tuple(flags)))
    return units


@functools.cache
def files_read_by(unit: Unit) -> list[Path]:
    listing = subprocess.check_output([unit.compiler, *unit.flags, "-M", unit.file], text=True)
    return [Path(file).resolve() for file in shlex.split(listing.replace("\\\n", " "))[1:]]


def is_precompiled_list(file: Path) -> bool:
    """Whether it only lists other libraries' headers for g++, and so holds no code to check."""
    return file.parent.name == "pch" and all(
        not line or line.startswith(("//", "#include ", "#pragma once"))
        for line in file.read_text().splitlines())


def changed_since(commit: str) -> set[Path] | None:
    """The C++ files that differ from `commit` or are new. None if every file must be read."""
    def git(*words: str) -> list[str]:
        return subprocess.check_output(["git", *words], text=True).split("\0")

    if subprocess.run(["git", "cat-file", "-e", commit], capture_output=True).returncode != 0:
        return None
    names = git("diff", "-z", "--name-only", "--diff-filter=d", commit)
    names += git("ls-files", "-z", "--others", "--exclude-standard")
    if str(CONFIG) in names:
        return None
    files = {Path(name).resolve() for name in names if name.endswith((".cc", ".h"))}
    return {file for file in files if not is_precompiled_list(file)}


def covering(files: set[Path], units: list[Unit]) -> list[Unit]:
    @functools.cache
    def sources(unit: Unit) -> list[str]:
        batch = unit.file.read_text().split('"')[1::2] if unit.file.suffix == ".cxx" else []
        return batch or [str(unit.file)]

    def nearness(file: Path, unit: Unit) -> int:
        return max(len(os.path.commonprefix([str(file), source])) for source in sources(unit))

    chosen: list[Unit] = []
    unread = set(files)
    # A source file is in one unit, which may also cover headers. So those come first.
    for file in sorted(files, key=lambda file: (file.suffix, file)):
        if file not in unread:
            continue
        nearest_first = sorted(units, key=functools.partial(nearness, file), reverse=True)
        unit = next((unit for unit in nearest_first if file in files_read_by(unit)), None)
        if unit is None:
            sys.exit(f"clang-tidy cannot check {file}, because nothing in the build includes it")
        chosen.append(unit)
        unread.difference_update(files_read_by(unit))

    # Some faults in a template show only where it is used.
    templates = {file for file in files if file.suffix == ".h" and "template <" in file.read_text()}
    return [unit for unit in units
            if unit in chosen or (templates and not templates.isdisjoint(files_read_by(unit)))]


def passes(unit: Unit, stamps: Path) -> bool:
    digest = hashlib.sha256(repr((TIDY, unit)).encode() + CONFIG.read_bytes())
    for file in files_read_by(unit):
        digest.update(file.read_bytes())
    stamp = stamps / digest.hexdigest()
    if stamp.exists():
        return True
    tidy = subprocess.run([*TIDY, unit.file, "--", *unit.flags, "-Wno-error"],
                          capture_output=True, text=True)
    if tidy.returncode == 0:
        stamp.touch()
    else:
        print(tidy.stdout + tidy.stderr, flush=True)
    return tidy.returncode == 0


def main(build: Path, jobs: int, since: str) -> int:
    units = units_of(build)
    if not units:
        sys.exit("there is nothing for clang-tidy to read")
    changed = changed_since(since)
    chosen = units if changed is None else covering(changed, units)
    print(f"clang-tidy reads {len(chosen)} of {len(units)} translation units", flush=True)
    stamps = build / "tidy"
    stamps.mkdir(exist_ok=True)
    with ThreadPoolExecutor(jobs) as pool:
        verdicts = list(pool.map(functools.partial(passes, stamps=stamps), chosen))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]))
