"""Runs clang-tidy on the translation units of a build, but for those that have passed as they are.

    tidy.py BUILD JOBS PATTERN

It reads the unity batches that the compiler does, so the heavy headers are parsed once for each
batch and not for each file. To clang-tidy, our .cc files are then headers: see .clang-tidy.
"""

import hashlib
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = ["clang-tidy-19", "--config-file=.clang-tidy", "--quiet", "--extra-arg=-Wno-error"]
Unit = dict[str, str]


def fingerprint(unit: Unit) -> str:
    """Covers the checks, the command, and each file that the unit reads."""
    words = shlex.split(unit["command"])
    listing = subprocess.run([*words[:words.index("-o")], "-M", unit["file"]],
                             cwd=unit["directory"], stdout=subprocess.PIPE, text=True, check=True)
    files = shlex.split(listing.stdout.replace("\\\n", " "))[1:]
    digest = hashlib.sha256(repr((TIDY, words)).encode() + Path(".clang-tidy").read_bytes())
    for file in files:
        digest.update(Path(unit["directory"], file).read_bytes())
    return digest.hexdigest()


def passes(unit: Unit, build: Path) -> bool:
    stamp = build / "tidy" / fingerprint(unit)
    if stamp.exists():
        return True
    tidy = subprocess.run([*TIDY, "-p", build, unit["file"]], capture_output=True, text=True)
    if tidy.returncode == 0:
        stamp.touch()
    else:
        print(tidy.stdout + tidy.stderr, flush=True)
    return tidy.returncode == 0


def main(build: Path, jobs: int, pattern: str) -> int:
    theirs = (f"{build}/generated/", f"{build}/proto/")
    units = [unit for unit in json.loads((build / "compile_commands.json").read_text())
             if not unit["file"].startswith(theirs) and re.search(pattern, unit["file"])]
    if not units:
        sys.exit("there is nothing for clang-tidy to read")
    (build / "tidy").mkdir(exist_ok=True)
    with ThreadPoolExecutor(jobs) as pool:
        verdicts = list(pool.map(lambda unit: passes(unit, build), units))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]))
