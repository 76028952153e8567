#!/usr/bin/env python3
"""Benchmark two commits in one run, and fail if the new one is slower beyond the noise.

A machine's speed drifts, so each benchmark is run on both builds in turn, many times, and only
the ratios of neighbouring runs are used.
"""

import argparse
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The chance that noise alone fails a whole run.
RISK = 0.01
QUICK = [
    "--warm-up-time",
    "0.05",
    "--measurement-time",
    "0.1",
    "--sample-size",
    "10",
    "--nresamples",
    "1001",
]


def build(commit: str, folder: Path, name: str) -> Path:
    """Both commits are built at one path, so that their dependencies are compiled once."""
    tree = folder / "tree"
    shutil.rmtree(tree, ignore_errors=True)
    tree.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    # With -m every file is new, so that cargo cannot take one commit's build for the other's.
    subprocess.run(["tar", "-xm", "-C", tree], input=archive, check=True)
    command = [
        "cargo",
        "bench",
        "--locked",
        "--no-run",
        "--bench",
        "speed",
        "--message-format",
        "json",
    ]
    environment = {**os.environ, "CARGO_TARGET_DIR": str(ROOT / "target" / "compare-speed")}
    output = subprocess.check_output(command, cwd=tree, env=environment, text=True)
    programs = [json.loads(line).get("executable") for line in output.splitlines()]
    built = next(path for path in programs if path and Path(path).name.startswith("speed"))
    return Path(shutil.copy(built, folder / name))


def run(program: Path, *arguments: str) -> str:
    environment = {**os.environ, "CRITERION_HOME": str(program.parent / "criterion")}
    command = [str(program), "--bench", *arguments]
    return subprocess.check_output(command, env=environment, text=True, stderr=subprocess.DEVNULL)


def benchmarks(program: Path) -> list[str]:
    return re.findall(r"^(.+): benchmark$", run(program, "--list"), re.MULTILINE)


def nanoseconds(program: Path, name: str) -> float:
    output = run(program, "--exact", name, "--output-format", "bencher", *QUICK)
    return float(re.findall(r"bench: +([\d,]+) ns", output)[0].replace(",", ""))


def surely_at_least(ratios: list[float], risk: float) -> float:
    """A lower bound on the median ratio, from the sign test. It is 0 if there are too few."""
    chance, bound = 0.0, 0.0
    for below, ratio in enumerate(sorted(ratios)):
        chance += math.comb(len(ratios), below) / 2 ** len(ratios)
        if chance > risk:
            break
        bound = ratio
    return bound


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", help="the commit to measure against")
    parser.add_argument("new", nargs="?", default="HEAD", help="default: HEAD")
    parser.add_argument("--only", default="", help="benchmarks whose names hold this")
    parser.add_argument("--rounds", type=int, default=24, help="runs of each build; default: 24")
    parser.add_argument("--allow", type=float, default=3, help="percent slower; default: 3")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        old, new = build(args.old, Path(folder), "old"), build(args.new, Path(folder), "new")
        known = benchmarks(old)
        names = [name for name in benchmarks(new) if name in known and args.only in name]
        if not names or surely_at_least([1] * args.rounds, RISK / len(names)) == 0:
            parser.error("no benchmark matches, or there are too few rounds to tell anything")
        slower = []
        for name in names:
            ratios = []
            for turn in range(args.rounds):
                order = (old, new) if turn % 2 else (new, old)
                times = {program: nanoseconds(program, name) for program in order}
                ratios.append(times[new] / times[old])
            bound = surely_at_least(ratios, RISK / len(names))
            if bound > 1 + args.allow / 100:
                slower.append(name)
            median = statistics.median(ratios)
            print(f"{name:36} takes {median:.2f} times as long, at least {bound:.2f}", flush=True)
    print(f"Slower: {', '.join(slower)}" if slower else "Nothing is slower beyond the noise.")
    return 1 if slower else 0


if __name__ == "__main__":
    sys.exit(main())
