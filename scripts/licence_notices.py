"""Writes the licences of seatrial, and of every crate that one of its programs is built from."""

import argparse
import json
import re
import subprocess
from pathlib import Path
from typing import TypedDict

ROOT = Path(__file__).parents[1]
NOTICE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 78


class Crate(TypedDict):
    name: str
    version: str
    license: str | None
    authors: list[str]
    manifest_path: str
    source: str | None


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked_crates(package: str, target: str) -> list[Crate]:
    """Returns the crates from outside the workspace that end up in a package, for one target."""
    edges = ["--edges", "normal,no-proc-macro", "--prefix", "none"]
    tree = cargo("tree", "--package", package, "--target", target, *edges)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", "--format-version", "1", "--filter-platform", target)
    crates: list[Crate] = json.loads(metadata)["packages"]
    return [
        crate
        for crate in crates
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked
    ]


def notice_texts(folder: Path) -> list[str]:
    entries = [path for path in folder.iterdir() if NOTICE_FILE.match(path.name)]
    files = [file for entry in entries for file in [entry, *entry.glob("*")] if file.is_file()]
    return [file.read_text("utf-8", errors="replace").strip() for file in sorted(files)]


def notices(crates: list[Crate]) -> str:
    """Gives each text once, under all the crates that have it."""
    holders = {text: ["seatrial"] for text in notice_texts(ROOT)}
    for crate in crates:
        terms = f"This crate has no licence file. Its licence is {crate['license']}."
        stated = "\n".join([terms, *(f"Author: {author}" for author in crate["authors"])])
        for text in notice_texts(Path(crate["manifest_path"]).parent) or [stated]:
            holders.setdefault(text, []).append(f"{crate['name']} {crate['version']}")
    return "".join(
        f"{RULE}\n{', '.join(names)}\n{RULE}\n\n{text}\n\n" for text, names in holders.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", help="such as seatrial or seatrial-studio")
    parser.add_argument("target", help="such as x86_64-unknown-linux-musl")
    parser.add_argument("out", type=Path, help="the text file to write")
    given = parser.parse_args()
    given.out.write_text(notices(linked_crates(given.package, given.target)), "utf-8")


if __name__ == "__main__":
    main()
