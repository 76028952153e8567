import json
import subprocess
from pathlib import Path

import openpyxl
import pytest
from conftest import read_rows

NAMES = ["=1+1", "+1 Raider", "1-2", "@SUM(A1)", "TRUE", 'Gaiâ, "Ü"']
# LibreOffice's CSV import: separator, quote, UTF-8, first line, formats, language, whether quoted
# fields are text, and whether dates are detected.
ENGLISH, GERMAN = "CSV:44,34,76,1,,1033,false,true", "CSV:59,34,76,1,,1031,false,true"


@pytest.fixture
def save_as(tmp_path: Path):
    """Opens a file in LibreOffice and saves it again, as a designer would."""
    ships = "".join(f"ships.{json.dumps(name)}.base = 'skiff'\n" for name in NAMES)
    text = f"extends = 'runegun'\nfight.roster = {json.dumps(NAMES)}\n{ships}"
    (tmp_path / "seatrial.toml").write_text(text)

    def convert(name: str, suffix: str, reading: str = "") -> Path:
        kind = "csv:Text - txt - csv (StarCalc):59,34,76" if suffix == "csv" else suffix
        command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"]
        command += ["--headless", *([f"--infilter={reading}"] if reading else [])]
        command += ["--convert-to", kind, "--outdir", "saved", name]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        return tmp_path / "saved" / Path(name).with_suffix(f".{suffix}").name

    return convert


@pytest.mark.parametrize(
    ("name", "options", "reading"),
    [("x.xlsx", "", ""), ("x.csv", "", ENGLISH), ("x.csv", "--decimal-comma", GERMAN)],
)
def test_values_arrive_as_numbers_and_names_as_text(
    seatrial, save_as, tmp_path: Path, name: str, options: str, reading: str
):
    seatrial(f"matrix --duels 333 --out plain.csv --out {name}")
    seatrial(f"matrix --duels 333 --out {name} {options}")
    rows = list(openpyxl.load_workbook(save_as(name, "xlsx", reading)).worksheets[0].iter_rows())
    assert {cell.data_type for row in rows for cell in row} == {"s", "n"}
    assert [row[1].value.removeprefix("'") for row in rows[1:7]] == NAMES
    rates = [float(row["a_win_rate"]) for row in read_rows(tmp_path / "plain.csv")]
    assert [row[9].value for row in rows[1:]] == pytest.approx(rates)


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "csv"])
def test_a_ship_sheet_that_it_saved_reads_back(seatrial, save_as, suffix: str):
    direct = seatrial("ships --out fleet.xlsx --out -")
    assert seatrial(f"ships --ships {save_as('fleet.xlsx', suffix)} --out -") == direct


@pytest.mark.parametrize(("name", "reading"), [("old.csv", ENGLISH), ("old.xlsx", "")])
def test_a_baseline_that_it_saved_still_passes(seatrial, save_as, name: str, reading: str):
    seatrial(f"matrix =1+1 1-2 --out {name}")
    assert "still matches" in seatrial(f"check --baseline {save_as(name, 'csv', reading)}")
