"""The terms of victory, from the file to the verdict, with no game and no map."""

import re
from pathlib import Path

import pytest
from scenario.towns import RULES, town, town_text

from enfilade.inputs.errors import InputError
from enfilade.scenario.model import SEATS
from enfilade.scenario.model.victory import Exit
from enfilade.scenario.naming import names_in
from enfilade.scenario.reading import read_scenario
from enfilade.scenario.victory.aims import aims_of
from enfilade.scenario.victory.endings import ending_in_words
from enfilade.scenario.victory.judging import Reckoning, SideFacts, Tenure
from enfilade.scenario.victory.kinds import labels_of
from enfilade.scenario.victory.wording import in_words

TOWN = town()
LABELS = {
    (seat, entry.kind): labels_of(entry, platoon.name, RULES.settings)
    for seat in SEATS
    for platoon in TOWN.side(seat).platoons
    for entry in platoon.roster
}
MORTAR = next(kind for _, kind in LABELS if "mortar" in kind.lower())
POINTS = """scores = [
  { points = 3, each = true, holding.objectives = ["Mill", "School"] },
  { points = 2, each = true, killing.only = "tank" },
  { points = 0.5, each = true, killing = { excluding = "tank", count = 2 } },
  { points = 4, exiting = { edge = "north", count = 2, only = "Column" } },
]"""
BANDS = """bands = [
  { winner = "defender" },
  { at_least = 6, winner = "attacker", name = "Breakthrough" },
  { at_least = 3, winner = "draw" },
]"""


def way_off(edge, inches=0):
    return edge and Exit(edge=edge, start=inches, end=inches)


def stands(victory, ours=(), theirs=(), killed=(), lost=(), left=(), tenure=Tenure()):  # noqa: B008
    """From the attacker's side: where each side is, and the kinds of stand that have gone."""
    attacker = SideFacts(
        set(ours),
        set(ours),
        [LABELS["attacker", kind] for kind in lost],
        [(LABELS["attacker", kind], way_off(*where)) for kind, *where in left],
        strength=6,
    )
    defender = SideFacts(set(theirs), set(theirs), [LABELS["defender", k] for k in killed], (), 6)
    return Reckoning(victory, {"attacker": attacker, "defender": defender}, tenure)


def with_a_lane(attacker):
    lane = 'road = { name = "Lane", number = 9, points = [[12, 0], [12, 11]], width = 2 }'
    return read_scenario("town", town_text(attacker).replace("[clock]", f"{lane}\n[clock]"), RULES)


def wins(terms, **facts):
    reckoning = stands(town(terms).victory, **facts)
    verdict = reckoning.after_losses() or reckoning.after_initiative("defender")[1]
    return verdict is not None and verdict.winner == "attacker"


@pytest.mark.parametrize(
    ("holding", "ours", "theirs", "won"),
    [
        ('features = "Mill"', [1, 2], [], False),
        ('features = "Mill"', [1, 2, 3], [], True),
        ('features = "Mill", count = 2', [1, 2], [3], True),
        ('objectives = "Mill"', [2], [], True),
        ('objectives = "Mill"', [2], [3], False),
        ('objectives = "Mill"', [], [], False),
        ('objectives = ["Mill", "4-5", "Church"], count = 2', [1, 2, 3], [], False),
        ('objectives = ["Mill", "4-5", "Church"], count = 2', [1, 5], [6], True),
        ('objectives = [["Mill", "School"]]', [5], [], True),
        ('objectives = [["Mill", "School"]]', [5], [1], False),
        ('objectives = { features = "Mill", occupy = 2, clear = false }', [1, 2], [3], True),
        ('objectives = { features = "Mill", occupy = 2, clear = false }', [1, 2], [2], False),
        ('objectives = { features = "Mill", occupy = 0 }', [], [4], True),
        ('objectives = { features = "Mill", occupy = 0 }', [1], [3], False),
    ],
)
def test_what_it_takes_to_hold(holding, ours, theirs, won):
    assert wins(f"wins_by.holding = {{ {holding} }}", ours=ours, theirs=theirs) is won


def initiatives(terms, *positions):
    """Whether the attacker has won after each initiative, his own first."""
    victory, tenure, results = town(terms).victory, Tenure(), []
    for number, (ours, theirs) in enumerate(positions):
        reckoning = stands(victory, ours, theirs, tenure=tenure)
        tenure, verdict = reckoning.after_initiative(SEATS[number % 2])
        results.append(verdict is not None)
    return results


def test_holding_for_some_initiatives_starts_again_when_it_is_broken():
    held, contested = ([6], []), ([6], [6])
    terms = 'wins_by.holding = { features = "Church", initiatives = 2 }'
    assert initiatives(terms, *[held] * 4) == [False, False, False, True]
    assert initiatives(terms, *[held] * 3, contested, *[held] * 4) == [False] * 7 + [True]


def test_the_last_to_occupy_a_feature_keeps_it_until_the_enemy_holds_it():
    terms = 'wins_by.holding = { features = "4, 6", last_to_occupy = true }'
    assert initiatives(terms, ([6], []), ([], []), ([4], []), ([4], []))[-1]
    assert not initiatives(terms, ([6], []), ([], [6]), ([4], []), ([4], []))[-1]
    assert wins('wins_by.holding = { features = "4, 6", held_at_start = true }', ours=[4])


@pytest.mark.parametrize(
    ("kinds", "counted"),
    [
        ("", {"Rifle", "HMG", MORTAR, "Pz IV"}),
        (', excluding = "mortars"', {"Rifle", "HMG", "Pz IV"}),
        (', only = "tanks"', {"Pz IV"}),
        (', only = ["pz-iv", "hmg"]', {"Pz IV", "HMG"}),
        (', only = "infantry", excluding = "HMG"', {"Rifle", MORTAR}),
        (', only = "garrison"', {"Rifle", "HMG", MORTAR, "Pz IV"}),
        (', only = "commander"', {"PC"}),
    ],
)
def test_losses_count_only_the_kinds_that_are_named(kinds, counted):
    victory = town(f"wins_by.killing = {{ count = 1{kinds} }}").victory
    every = {kind for seat, kind in LABELS if seat == "defender"}
    assert {kind for kind in every if stands(victory, killed=[kind]).after_losses()} == counted


def test_an_exit_counts_only_by_its_own_edge_and_kind():
    terms = """wins_by.exiting = [
      { edge = "north", count = 2, only = "guards" }, { edge = "east", count = 3 }]"""
    assert wins(terms, left=[("Sherman", "north")] * 2)
    assert not wins(terms, left=[("Sherman", "north"), ("Sherman", "east"), ("Rifle", "north")])


def test_conditions_combine():
    terms = """wins_by.all_of = [
      { holding.features = "Church" }, { losing_fewer_than = 2 },
      { any_of = [{ killing = 2 }, { holding.objectives = "School" }] }]"""
    assert wins(terms, ours=[6, 4], lost=["Rifle", "PC"])
    assert wins(terms, ours=[6], killed=["Rifle", "HMG"])
    assert not wins(terms, ours=[6], killed=["Rifle"])
    assert not wins(terms, ours=[6, 4], lost=["Rifle", "Rifle"])
    mid_initiative = stands(town(terms).victory, ours=[6], killed=["Rifle", "HMG"])
    assert mid_initiative.after_losses() is None


@pytest.mark.parametrize(
    ("facts", "told"),
    [
        ({}, "the defender wins on points, 0 to 0"),
        ({"ours": [1]}, "the game is a draw on points, 3 to 0"),
        ({"ours": [1], "lost": ["Rifle"]}, "the defender wins on points, 1 to 3"),
        (
            {"ours": [1], "killed": ["Pz IV", "Rifle", "Rifle", "Rifle"]},
            "the attacker wins on points, 6 to 0 (Breakthrough)",
        ),
        ({"left": [("Sherman", "north")] * 2}, "the game is a draw on points, 4 to 0"),
    ],
)
def test_points_fall_into_bands(facts, told):
    victory = town(POINTS, "scores = { points = 1, each = true, killing = {} }", BANDS).victory
    assert ending_in_words(stands(victory, **facts).at_time(), {}) == told


def test_without_bands_the_side_with_more_points_wins_and_a_tie_goes_by_the_clock():
    victory = town(POINTS).victory
    assert stands(victory, killed=["Rifle"]).at_time().winner == "attacker"
    assert stands(victory).at_time().winner == "defender"


def test_a_side_can_race_to_a_score():
    assert wins(f"{POINTS}\nwins_by.scoring = 5", ours=[1], killed=["Pz IV"])
    assert not wins(f"{POINTS}\nwins_by.scoring = 5", ours=[1], killed=["Rifle"])


def test_a_term_can_end_the_game_and_leave_the_result_to_points():
    scenario = town(POINTS, "ends_by.killing = 1")
    verdict = stands(scenario.victory, ours=[1], lost=["Rifle"]).after_losses()
    assert ending_in_words(verdict, names_in(scenario.layout)) == (
        "the defender ends the game by killing 1 enemy stand, "
        "and the attacker wins on points, 3 to 0"
    )


def test_a_side_that_has_all_left_the_table_keeps_its_points():
    facts = {"left": [("Sherman", "north")] * 2, "lost": ["Rifle"] * 3 + [MORTAR]}
    assert stands(town(POINTS).victory, **facts).after_losses().winner == "attacker"
    richer = town(POINTS, 'scores = { points = 5, holding.features = "Church" }')
    assert stands(richer.victory, **facts).after_losses().points == (4, 5)
    plain = town('wins_by.exiting = { edge = "north", count = 3 }')
    assert stands(plain.victory, **facts).after_losses().how == "wiped out"


def test_only_the_secret_objective_that_was_chosen_wins():
    victory = town('wins_by.secret_objective.options = ["Mill", "Church"]').victory
    won = [
        stands(each, ours=[6]).after_initiative("defender")[1] is not None
        for each in (victory, victory.choosing("attacker", 0), victory.choosing("attacker", 1))
    ]
    assert won == [False, False, True]


def test_aims_say_what_each_side_wants_and_its_worth():
    victory = town(
        'wins_by.all_of = { holding.objectives = ["Mill", "Church"], losing_fewer_than = 2 }',
        'wins_by.exiting = { edge = "south", count = 1, only = "tank" }',
    ).victory

    def told(seat):
        return [
            (a.verb, a.worth, a.features or next((way.edge for way in a.exits), None))
            for a in aims_of(victory, seat)
        ]

    ground = [(0.25, (1, 2, 3)), (0.25, (6,))]
    attacker = [*(("take", *each) for each in ground), ("spare", 0.25, None), ("stop", 1, "south")]
    defender = [*(("deny", *each) for each in ground), ("kill", 0.25, None), ("exit", 1, "south")]
    assert (told("attacker"), told("defender")) == (attacker, defender)
    condition = victory.terms[0].condition
    assert stands(victory, ours=[6]).nearness("attacker", condition) == 0.5
    assert stands(victory, ours=[6], lost=["Rifle"] * 2).nearness("attacker", condition) == 0


def test_points_for_any_number_of_kills_leave_the_other_aims_their_worth():
    kills, church = "{ points = 1, each = true, killing = {} }", 'holding.features = "Church"'
    victory = town(f"scores = [{kills}, {{ points = 6, {church} }}]").victory
    worths = {aim.verb: aim.worth for aim in aims_of(victory, "attacker")}
    assert worths == {"kill": pytest.approx(1 / 8), "take": pytest.approx(6 / 8)}


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ('holding.features = "Mill"', "holding every section of Mill (1–3) at the end of an enemy"),
        ('holding = { features = "1-8", count = 5 }', "5 of the 8 sections of Mill (1–3), School"),
        (
            'holding = { objectives = ["Mill", "School"], count = 1, initiatives = 3 }',
            "holding 1 of Mill (1–3) and School (4–5) for 3 enemy initiatives running.",
        ),
        (
            'secret_objective = { options = ["Mill", "Church", "7-8"], drawn = true }',
            "holding whichever of Mill (1–3), Church (6) or the group of features 7–8 it draws in",
        ),
        (
            'holding.objectives = ["Church", { features = "Mill", occupy = 2, clear = false }]',
            "holding Church (6) and Mill (1–3) (in 1–3, a stand in 2 sections)",
        ),
        ('holding.objectives = { features = "7-8", occupy = 0 }', "having no enemy in the"),
        ('killing = { count = 3, excluding = "mortar" }', "killing 3 enemy stands (not mortars)"),
        ('exiting = { edge = "north", count = 1, only = "tank" }', "1 tank off the north edge"),
    ],
)
def test_terms_are_worded_briefly(terms, words):
    assert words in in_words(town(f"wins_by.{terms}"))[0]


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ("wins_by.holding = {}", "holding.features: name what must be held"),
        ('wins_by.holding = { objectives = "Mill", count = 2 }', "more than the 1 objective"),
        ('wins_by.holding.objectives = { features = "Mill", occupy = 4 }', "only 3 sections"),
        (
            'wins_by.killing = { count = 1, only = "tnak" }',
            'only: there is no kind of stand "tnak"',
        ),
        ('wins_by.killing = { count = 1, only = "Tiger" }', "German has no Tiger stands"),
        ('wins_by.killing = { count = 2, only = "tank" }', "count: there is only 1 tank."),
        ('wins_by.killing = { only = "tank" }', "count: say how many"),
        ("wins_by.losing_fewer_than = 3", "this is so before the game begins"),
        ("wins_by.scoring = 3", "this side has no way to score points"),
        ("wins_by = { secret = true }", "does not say what the side must do"),
        ('wins_by.secret_objective.options = "Mill"', "give at least two"),
        ("scores = { points = 1 }", "does not say what the side must do"),
        ("scores = { points = 1, each = true, losing_fewer_than = 2 }", "scores.each: points can"),
        ("ends_by = { killing = 2, at_end = true }", "cannot be what ends the game"),
    ],
)
def test_a_term_that_makes_no_sense_is_refused(terms, message):
    with pytest.raises(InputError) as refusal:
        town(terms)
    assert [message in each.message for each in refusal.value.all] == [True]


def test_bands_must_cover_every_score():
    with pytest.raises(InputError, match="if the attacker's lead is under 3"):
        town(POINTS, top='bands = { at_least = 3, winner = "attacker" }')


def test_a_complex_is_called_by_its_name():
    text = town_text('wins_by.holding.objectives = "works"')
    for name in ("Mill", "School"):
        text = text.replace(f'name = "{name}"', f'name = "{name}", complex = "Works"')
    assert "holding Works (1–5) at" in in_words(read_scenario("town", text, RULES))[0]


MANUAL = Path(__file__).parents[2] / "docs" / "scenarios.md"
VICTORY_SECTION = MANUAL.read_text("utf-8").split("## The clock and victory")[1]


@pytest.mark.parametrize(
    "example", re.findall(r"```toml\n(.*?)```", VICTORY_SECTION, re.S), ids=len
)
def test_the_manuals_examples_are_terms(example):
    victory = read_scenario("town", town_text() + example, RULES).victory
    assert victory.terms or victory.awards


@pytest.mark.parametrize(
    ("part", "counts", "does_not", "words"),
    [
        ('features = "Lane"', 12, 15, "the north edge by Lane (9)"),
        ("from_inch = 6, to_inch = 10", 10, 10.5, "between 6 and 10 inches from the west"),
        ("from_inch = 20", 24, 19, "between 20 and 24 inches"),
    ],
)
def test_an_exit_can_be_part_of_an_edge(part, counts, does_not, words):
    scenario = with_a_lane(f'wins_by.exiting = {{ edge = "north", count = 1, {part} }}')
    assert stands(scenario.victory, left=[("Rifle", "north", counts)]).after_losses()
    assert stands(scenario.victory, left=[("Rifle", None)]).after_losses()
    assert not stands(scenario.victory, left=[("Rifle", "north", does_not)]).after_losses()
    assert not stands(scenario.victory, left=[("Rifle", "west", counts)]).after_losses()
    assert words in in_words(scenario)[0]


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ('wins_by.exiting = { edge = "east", count = 1, features = "Lane" }', "does not reach"),
        ('wins_by.exiting = { edge = "east", count = 1, to_inch = 30 }', "only 24 inches long"),
        ('wins_by.exiting = { edge = "east", count = 1, from_inch = 24 }', "further along"),
        ('scores = { points = 1, every = "clock", killing = 2 }', "only holding ground"),
    ],
)
def test_an_exit_or_a_period_that_makes_no_sense_is_refused(terms, message):
    with pytest.raises(InputError, match=message):
        with_a_lane(terms)


@pytest.mark.parametrize(
    ("holding", "ours", "theirs", "won"),
    [
        ('features = "1-6"', [1], [], True),
        ('features = "1-6"', [1, 2], [4, 5], False),
        ('features = "1-6"', [1, 2, 4], [4, 5], True),
        ('features = "1-6", count = 2', [1, 2], [4], False),
        ('objectives = ["Mill", "School", "Church"]', [1, 2, 3], [4], False),
        ('objectives = ["Mill", "School", "Church"]', [1, 6], [4, 5], True),
        ('features = "1-3", held_at_start = true', [], [1], True),
        ('features = "1-3", held_at_start = true', [], [1, 2], False),
    ],
)
def test_holding_more_than_the_enemy(holding, ours, theirs, won):
    terms = f"wins_by.holding = {{ {holding}, more_than_enemy = true }}"
    assert wins(terms, ours=ours, theirs=theirs) == won
    assert "than the enemy does" in in_words(town(terms))[0]


def test_points_for_each_initiative_are_kept_when_the_ground_is_lost():
    terms = 'scores = { points = 2, each = true, every = "initiative", holding.features = "1-3" }'
    victory, tenure = town(terms).victory, Tenure()
    for ours in ([1], [1, 2], []):
        for ended in SEATS:
            tenure = stands(victory, ours, tenure=tenure).noted(ended)
        tenure = stands(victory, ours, tenure=tenure).ticked()
    assert stands(victory, tenure=tenure).at_time().points == (6, 0)


def test_a_term_that_both_sides_have_is_worded_once():
    terms = "wins_by = [{ killing = 3 }, { killing = 4, secret = true }]"
    assert in_words(town(terms, terms))[:3] == [
        "Either side wins by killing 3 enemy stands.",
        "The attacker wins by killing 4 enemy stands. Only the attacker knows this.",
        "The defender wins by killing 4 enemy stands. Only the defender knows this.",
    ]
