from fractions import Fraction
from itertools import count

import pytest
from support import chances, refusal, reply, text

from enfilade import Fire, InputError, Minefield, compare

MINES = "compare minefield --vehicle"


def common(line):
    return [
        {k: Fraction(p["exact"]) for k, p in each["common"].items()}
        for each in reply(line)["answers"]
    ]


class TestCompare:
    def test_the_answers_are_those_of_odds_with_the_base_rules_first(self):
        found = reply(f"{MINES} --against balagan --against minefield.destroys_on=6")["answers"]
        changes = ("", "--rules balagan", "--set minefield.destroys_on=6")
        alone = [reply(f"odds minefield --vehicle {each}") for each in changes]
        assert [each["outcomes"] for each in found] == [each["outcomes"] for each in alone]

    def test_unlike_outcomes_are_lined_up_by_what_is_common(self):
        book, balagan = common(f"{MINES} --against balagan")
        assert set(book.values()) == {Fraction(1, 2)}
        assert balagan == {
            "stopped": Fraction(11, 27),
            "destroyed": Fraction(1, 9),
            "initiative_lost": Fraction(11, 27),
            "lost_in_the_end": Fraction(3, 19),
        }

    def test_a_pin_stops_a_bogging_tank(self):
        stopped = [each["stopped"] for each in common("compare bog --against balagan")]
        assert stopped == [Fraction(2, 3), Fraction(19, 27)]

    def test_the_differences_are_shown(self):
        assert "Across 50.0% 59.3% +9.3" in " ".join(text(f"{MINES} --against balagan").split())

    @pytest.mark.parametrize(
        ("line", "values"),
        [
            ("minefield --vary minefield.dice=3..6", ["3", "4", "5", "6"]),
            ("rally --vary quality=green,veteran", ["green", "veteran"]),
            ("duel sherman tiger --rules napnuts --vary 'range=5..30 by 10'", ["5", "15", "25"]),
            ("firefight rifle hmg --vary 'attacker=2 rifle;rifle, hmg'", ["2 rifle", "rifle, hmg"]),
        ],
    )
    def test_a_setting_or_a_fact_can_be_swept(self, line, values):
        answers = reply(f"compare {line}")["answers"]
        assert [each["value"] for each in answers] == values
        assert answers[0]["outcomes"] != answers[-1]["outcomes"]

    def test_each_armour_system_takes_its_own_ratings(self):
        line = "compare anti-tank --pen 1 --arm 4 --dice 4 --armour 1 --against balagan"
        assert [each["destroyed"] for each in common(line)] == [Fraction(1, 3), Fraction(1, 27)]

    def test_a_breach_plan_can_come_from_a_file(self, folder):
        (folder / "plan.toml").write_text(text("breach minefield --show-plan"), encoding="utf-8")
        better = "--against battlefront.flail.modifier=3"
        assert reply(f"compare breach plan.toml {better}") == reply(
            f"compare breach minefield {better}"
        )

    def test_a_refusal_names_the_column_that_cannot_be_answered(self):
        line = "compare anti-tank --weapon piat --target tiger --against napnuts"
        assert "under napnuts, these rules need the range" in refusal(line)

    def test_files_of_one_name_are_told_apart_by_their_folders(self, folder):
        files = ["ours/house.toml", "theirs/house.toml"]
        for need, file in enumerate(files, 5):
            (folder / file).parent.mkdir()
            (folder / file).write_text(f"minefield.destroys_on = {need}", encoding="utf-8")
        [chart] = compare(Minefield(vehicle=True), against=files).report().charts
        assert list(chart.series) == ["standard", *files]

    def test_from_python(self):
        found = compare(Minefield(vehicle=True), against="balagan")
        assert [each.outcomes["kill"] for each in found.answers] == [Fraction(1, 2), Fraction(1, 9)]

    @pytest.mark.parametrize(
        ("more", "message"),
        [
            ("", "say what to compare with"),
            ("--vary minefield.dice=3..6", "never reads minefield.dice"),
            ("--against bogging.dice=2", "never reads bogging.dice"),
            ("--vary minefield.dise=3..6", 'Did you mean "dice"'),
            ("--vary minefield.destroys_on=6..3", "two or more values"),
            ("--vary minefield.destroys_on=1..999999", "limit of 200"),
            ("--against balgan", 'Did you mean "balagan"'),
        ],
    )
    def test_refusals(self, more, message):
        assert message in refusal(f"{MINES} {more}")

    @pytest.mark.parametrize(
        ("line", "name", "start"),
        [
            (f"{MINES} --against balagan", "bars.png", b"\x89PNG"),
            ("compare minefield --vary minefield.dice=3..6", "lines.svg", b"<?xml"),
            ("matrix --weapon 88 --target tiger", "grid.pdf", b"%PDF"),
        ],
    )
    def test_plots(self, line, name, start, folder):
        reply(f"{line} --plot {name}")
        assert (folder / name).read_bytes().startswith(start)


class TestMatrix:
    @pytest.mark.parametrize("rules", ["standard", "balagan", "napnuts"])
    def test_each_cell_is_one_shot(self, rules):
        facts = f"--weapon firefly --target tiger --facing side --range 15 --rules {rules}"
        [[name, cell]] = reply(f"matrix {facts}")["tables"][0]["rows"]
        assert (name, Fraction(cell["exact"])) == (
            "Firefly",
            chances(f"odds anti-tank {facts}")["kill"],
        )

    def test_short_ranged_weapons_come_close_unless_a_range_is_given(self):
        line = "matrix --weapon piat --target truck --rules napnuts"
        assert reply(line)["tables"][0]["rows"][0][0] == "PIAT at 1 inch"
        assert reply(f"{line} --range 10")["tables"][0]["rows"] == [["PIAT", None]]


class TestFit:
    def nearest(self, facts):
        return [(each["dice"], each["chance"]["p"]) for each in reply(f"fit {facts}")["candidates"]]

    @pytest.mark.parametrize("chance", ["0.185", "18.5%", "5/27", "0,185"])
    def test_the_nearest_comes_first(self, chance):
        found = self.nearest(f"--outcome suppress --or-worse --chance {chance}")
        assert found[0] == ("2.5d6", 5 / 27)
        misses = [abs(p - 0.185) for _, p in found]
        assert misses == sorted(misses)

    def test_simpler_dice_win_ties(self):
        found = self.nearest("--outcome kill --chance 0")
        assert [dice for dice, _ in found[:3]] == ["1d6", "2d6", "1d6 on 6"]

    def test_each_candidate_can_be_asked_about(self):
        for dice, chance in self.nearest("--outcome pin --chance 0.3 --show 20"):
            assert float(chances(f"odds fire --dice '{dice}'")["pin"]) == chance

    def test_another_rules_odds_can_be_matched(self):
        assert self.nearest("--like 'minefield --vehicle'") == self.nearest("--chance 50%")

    @pytest.mark.parametrize(
        ("facts", "message"),
        [
            ("", "give either a chance"),
            ("--chance 185", "expected a chance"),
            ("--chance 1/0", "expected a chance"),
            ("--like 'minefield --tank'", "--like"),
            ("--like smoke", "say which to match"),
        ],
    )
    def test_refusals(self, facts, message):
        assert message in refusal(f"fit {facts}")


def test_a_comparison_is_refused_as_soon_as_its_pace_shows_it_too_long(monkeypatch):
    seconds = count(step=20)
    monkeypatch.setattr("enfilade.questions.lab.compare.monotonic", lambda: next(seconds))
    assert len(compare(Fire(dice=[3]), vary="dice=1..30").answers) == 30
    began = next(seconds)
    with pytest.raises(InputError, match="33 answers would take about 11 minutes"):
        compare(Fire(dice=[3]), vary="dice=1..33")
    assert next(seconds) - began < 10 * 20
