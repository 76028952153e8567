import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A block of output after its command, or a game file whose first line gives its name.
BLOCK = re.compile(
    r"```console\n\$ seatrial (.*?)\n(.*?)```|```toml\n# (\S+\.toml)\n(.*?)```", re.DOTALL
)


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()])
def test_the_output_in_the_manual_is_real(seatrial, tmp_path: Path, page: Path):
    for command, shown, name, text in BLOCK.findall(page.read_text()):
        if name:
            (tmp_path / name).write_text(text)
            continue
        lines = seatrial(command, statuses=(0, 1, 2)).splitlines()
        output = "".join(f"{line.rstrip()}\n" for line in lines)
        for part in shown.split("...\n"):
            assert part in output, command


def test_the_cookbook_shows_the_example_files():
    recipes = [block[2:] for block in BLOCK.findall((ROOT / "docs/cookbook.md").read_text())]
    for name, text in filter(any, recipes):
        assert (ROOT / "configs/examples" / name).read_text().endswith(text)


@pytest.mark.parametrize("game", ["runegun", "vessel"])
def test_the_manual_names_every_key(seatrial, game: str):
    def keys(schema: object) -> set[str]:
        if not isinstance(schema, dict):
            return set()
        return set(schema.get("properties", {})).union(*map(keys, schema.values()))

    names = [game, "game-files", "house-rules"]
    pages = "".join((ROOT / "docs" / f"{name}.md").read_text() for name in names)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", pages))))
    assert keys(json.loads(seatrial(f"schema --game {game}"))) - named == set()


def test_the_schema_accepts_our_games_and_refuses_a_slip(seatrial):
    validator = jsonschema.Draft7Validator(json.loads(seatrial("schema")))
    validator.check_schema(validator.schema)
    for path in (ROOT / "configs").rglob("*.toml"):
        assert validator.is_valid(tomllib.loads(path.read_text())) == (path.name != "Cargo.toml")
    assert not validator.is_valid({"extends": "runegun", "ships": {"raider": {"treshold": 1}}})
