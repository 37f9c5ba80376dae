"""Players' text stays text in a terminal and in a spreadsheet."""

import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from support import text

from enfilade.cli import enfilade
from enfilade.questions.report import Column, DataTable, Report
from enfilade.reports.writers.terminal import as_text
from enfilade.reports.writers.text_files import as_csv, markdown_text

pytestmark = pytest.mark.usefixtures("folder")
TRICK = "\x1b[8m\x1b]0;title\x07\x9b2J\r\x08\x7f\u202e"
OUR_STYLES = re.compile(r"\x1b\[(0|1|2|3[1-6])m")


def on_a_terminal(*arguments, input=None):
    output = CliRunner().invoke(enfilade, arguments, input=input, color=True).output
    assert all(letter.isprintable() or letter == "\n" for letter in OUR_STYLES.sub("", output))
    return output


def with_trick(file, *words):
    saved = Path(file).read_text(encoding="utf-8")
    for word in words:
        assert word in saved
        saved = saved.replace(word, word + json.dumps(TRICK)[1:-1])
    Path(file).write_text(saved, encoding="utf-8")


def test_a_saved_game_cannot_act_on_the_terminal():
    text("play tutorial --seed 1 --most-actions 10 --save game.json")
    with_trick("game.json", "Lone Farm", "1 Platoon", "scripted")
    assert "Lone Farm?[8m?]0;title" in on_a_terminal("replay", "game.json")
    told = json.JSONDecoder().raw_decode(on_a_terminal("replay", "game.json", "--json"))[0]
    assert told["players"]["attacker"] == f"scripted{TRICK}"


def test_a_saved_breach_cannot_act_on_the_terminal():
    text("breach set-piece --play --save b.json", input="1\nend\n")
    with_trick("b.json", "Crab", json.loads(Path("b.json").read_bytes())["plan"]["name"])
    assert "Crab?[8m" in on_a_terminal("breach", "--resume", "b.json", input="log\nundo\nhelp\n")


@pytest.mark.parametrize(
    "line", [("check",), ("rules", "check"), ("breach",), ("replay",), ("replay", "one.json")]
)
def test_nor_can_a_broken_file_or_its_name(line):
    assert "?[8m" in on_a_terminal(*line, f"a{TRICK}.toml")
    Path("a.toml").write_text(f'"{TRICK}" = 1', encoding="utf-8")
    assert "Error" in on_a_terminal(*line, "a.toml")


def test_a_sheet_keeps_its_own_styles_and_its_columns():
    def drawn(words):
        table = DataTable(words, [Column(words), Column("N", "number")], [(words, 1)])
        parts = dict.fromkeys(("working", "findings", "notes"), (words,))
        return as_text(Report(title=words, rules=words, tables=[table], **parts), 80)

    assert drawn("a\x1b[8m\x9b") == drawn("a?[8m?")
    assert OUR_STYLES.search(drawn("a"))


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *[(number, number) for number in ("-1", "+2", "-0.5", "-12.5%", "3d6", "2.5")],
        *[(formula, f"'{formula}") for formula in ("=A1", "-1+A1", "+cmd|x", "@SUM(A1)", "\t=1")],
        *[(date, f"'{date}") for date in ("3/2/2", "7/8/10", "5/6", "1-2")],
        (-1, "-1"),
    ],
)
def test_csv_keeps_numbers_as_numbers_and_text_as_text(cell, written):
    report = Report(title="", tables=[DataTable("", [Column("Size×")], [(cell,)])])
    saved = as_csv(report).encode()
    assert saved.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(saved.decode("utf-8-sig")))) == [["Size×"], [written]]


@pytest.mark.parametrize(
    ("words", "written"),
    [
        ("1. Zug", r"1\. Zug"),
        ("1944) Dawn", r"1944\) Dawn"),
        (">5 stands", r"\>5 stands"),
        ("    # Rifle", r"\# Rifle"),
        *[(figure, figure) for figure in (">99.9%", "<0.1%", "2.5d6", "-1")],
    ],
)
def test_markdown_makes_no_list_quote_or_code_of_text(words, written):
    assert markdown_text(words) == written


def test_csv_sent_to_a_file_starts_with_one_byte_order_mark():
    for _ in range(2):
        with Path("odds.csv").open("ab") as file:
            line = [sys.executable, "-m", "enfilade", "odds", "smoke", "--format", "csv"]
            subprocess.run(line, stdout=file, check=True)
    first, rest = Path("odds.csv").read_text(encoding="utf-8").split("Outcome", 1)
    assert (first, "\ufeff" in rest, "Outcome" in rest) == ("\ufeff", False, True)


def test_csv_in_a_pipe_has_the_mark_only_where_it_matters():
    assert text("scenarios --format csv").startswith("\ufeffName")
    assert text("odds smoke --format csv").startswith("Outcome")
