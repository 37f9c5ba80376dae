import subprocess
import sys

import pytest
from support import chances, refusal, text

from enfilade import Duel, Fire, InputError, odds, roll
from enfilade.cli import enfilade
from enfilade.questions.catalogue import PROCEDURES


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ods fire", 'Did you mean "odds"'),
        ("odds minefeild", 'Did you mean "minefield"'),
        ("odds fire", "say who fires"),
        (
            "odds fire --by rilfe",
            '--by: there is no stand, vehicle or gun "rilfe". Did you mean "Rifle"',
        ),
        ("odds fire --by jeep", "no dice for direct fire at infantry"),
        ("odds fire --dice 3d8", "is not dice"),
        ("odds fire --dice -1", "is not dice"),
        ("odds fire --dice 101", "limit of 100 dice"),
        ("odds fire --by '51 rifle'", "the limit is 50"),
        ("odds fire --by '999999999 rifle'", "the limit is 50"),
        ("odds fire --dice 3 --hit-on 7", "--hit-on: expected a whole number from 1 to 6"),
        ("odds rally --quality vetran", 'Did you mean "veteran"'),
        ("odds rally --quality green --quality veteran", "more than once"),
        ("odds anti-tank --weapon piat --target tigre", 'Did you mean "Tiger"'),
        ("odds anti-tank --weapon truck --target tiger", "carries no anti-tank gun"),
        ("odds anti-tank --weapon piat --target tiger --range nan", "expected a number"),
        ("odds smoke --set smoke.land_on=4", 'Did you mean "lands_on"'),
        ("odds smoke --set smoke.lands_on", "expected key=value"),
        ("odds smoke --rules nowhere/house.toml", "no such file"),
        ("odds smoke --rules house.*", "no such file"),
        ("rules new .", "it is a folder"),
        ("fit --like ' '", "there is no question"),
        ("odds smoke --json --format csv", "not both"),
        ("odds smoke --plot smoke.doc", ".png, .svg or .pdf"),
        ("odds smoke --plot nowhere/smoke.png", "cannot be written"),
        ("table kills-table", "there is no table"),
    ],
)
def test_the_message_names_the_cause(line, message, folder):
    assert message in refusal(line)


def test_names_ignore_case_spaces_and_hyphens():
    plain = chances("odds anti-tank --weapon 'Pz IV' --target Kubelwagen")
    assert chances("ODDS AntiTank --weapon pz-iv --target KÜBELWAGEN") == plain


def test_other_spellings_of_options_and_of_help():
    shot = "odds anti-tank --rules balagan --dice 4"
    assert text(f"{shot} --Armor 1 --hull_down") == text(f"{shot} --armour 1 --hull-down")
    assert text("help odds") == text("odds --help")


@pytest.mark.parametrize(
    ("ask", "question"),
    [(odds, "fire"), (odds, Fire), (roll, Duel(attacker="tiger", defender="tiger"))],
)
def test_python_callers_get_the_same_kind_of_error(ask, question):
    with pytest.raises(InputError):
        ask(question)


def test_shared_options_may_come_first():
    assert text("--rules balagan odds bog") == text("odds bog --rules balagan")


@pytest.mark.parametrize(
    "line", [*enfilade.list_commands(None), *(f"roll {name}" for name in PROCEDURES)]
)
def test_every_command_has_help(line):
    assert text(f"{line} --help").startswith("Usage: ")


def test_a_simple_answer_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "enfilade", "odds", "fire", "--dice", "4"]
    done = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "numba", "flint", "matplotlib", "shapely", "starlette"}


@pytest.mark.parametrize("line", ["odds smoke --rules", "check", "breach", "replay"])
def test_an_empty_file_is_called_empty(tmp_path, line):
    (file := tmp_path / "unsaved.toml").write_bytes(b"\xef\xbb\xbf\r\n")
    assert "this file is empty" in refusal(line, file)


def test_a_code_fence_that_was_pasted_with_a_file_is_named(tmp_path):
    (file := tmp_path / "pasted.toml").write_bytes(b"```toml\nfire.hit_on = 4\n```\n")
    assert "Delete the lines of ```" in refusal("odds smoke --rules", file)
