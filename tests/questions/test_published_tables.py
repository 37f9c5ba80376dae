"""Every cell of Balagan's "Crossfire probabilities", in percent as printed there."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from enfilade import AntiTank, CloseCombat, Fire, Minefield, load_rules, odds
from enfilade.questions.reference.tables import tables

# A row for each of 1d6 to 6d6: 0 hits and up, the mean, and a kill.
HITS = """
      67   33 0.33    0
      44   44   11 0.67    0
      30   44   22    4 1.00    4
      20   40   30   10    1 1.33   11
      13   33   33   16    4  0.4 1.67   21
       9   26   33   22    8    2  0.1 1.99   32
"""
BUNKER = """
      83   17 0.17    0
      69   28    3 0.33    0
      58   35    7  0.5 0.50    0
      48   39   12    2  0.1 0.67    2
      40   40   16    3  0.3  0.0 0.83    4
      33   40   20    5  0.8  0.1  0.0 1.00    6
"""
# A row for each rating from -3 to +3: ACC, and then PEN against ARM 1 to 6.
ACC_AND_PEN = """
      0  50  33  17   0   0   0
     17  67  50  33  17   0   0
     33  83  67  50  33  17   0
     50 100  83  67  50  33  17
     67 100 100  83  67  50  33
     83 100 100 100  83  67  50
    100 100 100 100 100  83  67
"""
# By ARM. A row for each ACC and a column for each PEN, from -3 to +3.
KILL = {
    1: """
         3  3  3  3  3  3  3
         8 11 14 17 17 17 17
        17 22 28 33 33 33 33
        25 33 42 50 50 50 50
        33 44 56 67 67 67 67
        42 56 69 83 83 83 83
        50 67 83 97 97 97 97
    """,
    2: """
         3  3  3  3  3  3  3
         6  8 11 14 17 17 17
        11 17 22 28 33 33 33
        17 25 33 42 50 50 50
        22 33 44 56 67 67 67
        28 42 56 69 83 83 83
        33 50 67 83 97 97 97
    """,
    3: """
         3  3  3  3  3  3  3
         3  6  8 11 14 17 17
         6 11 17 22 28 33 33
         8 17 25 33 42 50 50
        11 22 33 44 56 67 67
        14 28 42 56 69 83 83
        17 33 50 67 83 97 97
    """,
    4: """
         3  3  3  3  3  3  3
         3  3  6  8 11 14 17
         3  6 11 17 22 28 33
         3  8 17 25 33 42 50
         3 11 22 33 44 56 67
         3 14 28 42 56 69 83
         3 17 33 50 67 83 97
    """,
    5: """
         3  3  3  3  3  3  3
         3  3  3  6  8 11 14
         3  3  6 11 17 22 28
         3  3  8 17 25 33 42
         3  3 11 22 33 44 56
         3  3 14 28 42 56 69
         3  3 17 33 50 67 83
    """,
    6: """
         3  3  3  3  3  3  3
         3  3  3  3  6  8 11
         3  3  3  6 11 17 22
         3  3  3  8 17 25 33
         3  3  3 11 22 33 44
         3  3  3 14 28 42 56
         3  3  3 17 33 50 67
    """,
}


def made(name, rules=()):
    return tables(load_rules(*rules), [name]).tables


def misprints(table, published, labels=1):
    """The cells that differ from the exact figure, rounded to the digits printed."""
    found = []
    for row, line in zip(table.rows, published.strip().splitlines(), strict=True):
        cells = [pair for pair in zip(table.columns, row, strict=True) if pair[1] is not None]
        for (column, exact), printed in zip(cells[labels:], line.split(), strict=True):
            figure = exact * (100 if column.kind == "chance" else 1)
            rounded = (Decimal(figure.numerator) / figure.denominator).quantize(
                Decimal(printed), ROUND_HALF_UP
            )
            if rounded != Decimal(printed):
                found.append((row[0], column.heading, printed, str(rounded)))
    return found


def test_hits_on_5_are_as_published_but_for_the_mean_of_6d6():
    assert misprints(*made("hits"), HITS) == [("6d6", "Mean", "1.99", "2.00")]


def test_hits_on_a_bunker():
    assert misprints(*made("bunker"), BUNKER) == []


def test_close_combat():
    published = "50 50\n68 32\n81 19\n91 9\n97 3\n100 0\n100 0"
    assert misprints(*made("close-combat"), published) == []


def test_smoke():
    assert misprints(*made("smoke"), "67 33") == []


def test_rally():
    published = "67 33\n50 50\n33 67\n83 17\n67 33\n50 50"
    assert misprints(*made("rally"), published, labels=2) == []


def test_rally_by_quality():
    assert misprints(*made("rally-by-quality"), "33 67 17 83\n50 50 33 67\n67 33 50 50") == []


def test_acc_and_pen_leaving_doubles_aside():
    assert misprints(*made("acc-pen"), ACC_AND_PEN) == []


@pytest.mark.parametrize("arm", KILL)
def test_chance_to_destroy(arm):
    table = made("kill")[arm - 1]
    assert misprints(table, KILL[arm]) == []
    rules = load_rules()
    for acc, *row in table.rows:
        shots = [AntiTank(acc=acc, pen=pen, arm=arm) for pen in range(-3, 4)]
        assert row == [odds(shot, rules).outcomes["kill"] for shot in shots]


def test_tables_follow_house_rules():
    [table] = tables(load_rules(overrides={"fire.hit_on": 4}), ["hits"]).tables
    assert table.rows[0][1:3] == [Fraction(1, 2), Fraction(1, 2)]


class TestErrorsInTheArticles:
    def test_4d6_has_an_effect_80_percent_of_the_time_not_81(self):
        assert odds(Fire(dice=[4])).or_worse("pin") == Fraction(65, 81)

    @pytest.mark.parametrize(("dice", "stops"), [(4, Fraction(11, 27)), (5, Fraction(131, 243))])
    def test_mines_stop_fewer_tanks_than_that_since_pins_are_ignored(self, dice, stops):
        rules = load_rules("balagan", overrides={"minefield.vehicle_dice": dice})
        assert 1 - odds(Minefield(vehicle=True), rules).outcomes["none"] == stops

    def test_a_single_1_or_6_decides_nothing_but_a_double_does(self):
        assert odds(AntiTank(acc=3, pen=3, arm=1)).outcomes["kill"] == Fraction(35, 36)
        assert odds(AntiTank(acc=-3, pen=-3, arm=6)).outcomes["kill"] == Fraction(1, 36)

    def test_the_close_combat_table_needs_ties_thrown_again(self):
        assert odds(CloseCombat(modifier=1)).outcomes["attacker"] == Fraction(21, 31)
