#!/usr/bin/env python3
"""Fails if the files of any crate import each other in a cycle, and shows each cycle."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

Module = tuple[str, ...]
# A `use` with a `$` is in a macro, so it belongs to the file that calls the macro.
USE = re.compile(r"^\s*(pub(?:\([\w ]+\))? )?use ([^;$]+);", re.MULTILINE)
INLINE = re.compile(r"(?<![\w$:])((?:crate|super)(?:::\w+)+)")


def expand(tree: str) -> Iterator[Module]:
    """`a::{b, c::{d, e}}` is three paths."""
    prefixes: list[Module] = [()]
    path: Module = ()
    for token in re.findall(r"\w+|[{},*]", re.sub(r"\bas \w+", "", tree) + ","):
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token not in ",}":
            path += () if token == "self" else (token,)
            continue
        elif path:
            yield prefixes[-1] + path
        if token == "}":
            prefixes.pop()
        path = ()


class Crate:
    def __init__(self, source: Path):
        self.code: dict[Module, str] = {}
        for file in source.rglob("*.rs"):
            parts = file.relative_to(source).with_suffix("").parts
            module = parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts
            text = file.read_text().split("#[cfg(test)]\nmod ")[0]
            self.code[module] = self.code.get(module, "") + re.sub(r"//.*", "", text)

    def paths(self, module: Module, *, exported: bool) -> Iterator[Module]:
        for public, tree in USE.findall(self.code[module]):
            if bool(public) == exported:
                yield from expand(tree)

    def home(self, module: Module, path: Module) -> Module | None:
        """The file that defines what `module` calls `path`, if it is in this crate."""
        if path[0] == "crate":
            module, path = (), path[1:]
        elif path[0] != "super" and (*module, path[0]) not in self.code:
            return None
        while path and (path[0] == "super" or (*module, path[0]) in self.code):
            module, path = module[:-1] if path[0] == "super" else (*module, path[0]), path[1:]
        for exported in (True, False):
            for other in self.paths(module, exported=exported):
                if path and len(other) > 1 and other[-1] == path[0]:
                    return self.home(module, other)
        return module

    def imports(self, module: Module) -> set[Module]:
        """A file that only passes names on does not depend on them."""
        body = re.sub(r"(pub )?mod \w+;", "", USE.sub("", self.code[module]))
        paths = [tuple(path.split("::")) for path in INLINE.findall(body)]
        if body.strip():
            paths += [*self.paths(module, exported=False), *self.paths(module, exported=True)]
        homes = (self.home(module, path) for path in paths)
        return {home for home in homes if home is not None and home != module}


def cycles(source: Path) -> Iterator[list[str]]:
    crate = Crate(source)
    graph = {module: crate.imports(module) for module in crate.code}
    while True:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield ["::".join(module) or "the root" for module in cycle]
            graph[cycle[0]].remove(cycle[1])
        else:
            return


def main() -> int:
    sources = [Path(folder) for folder in sys.argv[1:]] or sorted(ROOT.glob("crates/*/src"))
    found = [(source, cycle) for source in sources for cycle in cycles(source)]
    for source, cycle in found:
        print(f"{source.parent.name}: {' -> '.join(cycle)}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
