"""The computer as the defender of a table with no map. `soloist.TABLE` has the numbers."""

from random import Random

import msgspec
import pytest
from msgspec.structs import asdict, replace
from umpire.soloist import FORCES, next_entry, play, sketched, started

from enfilade.chance import GivenDice, RandomDice
from enfilade.inputs.errors import InputError
from enfilade.rulesets import load_rules
from enfilade.umpire import Plot, dumps, loads
from enfilade.umpire.entries import CallThrow, Mark, Remark
from enfilade.umpire.solo import SoloGame, sight
from enfilade.umpire.solo.entries import (
    DisputeShot,
    GoOn,
    HandOver,
    SetPreferences,
    SoloOrder,
    TellSight,
)
from enfilade.umpire.solo.notes import SoloRecord
from enfilade.umpire.solo.sketch import SIZES
from enfilade.umpire.solo.suggestions import ENEMIES, scattered
from enfilade.umpire.solo.wording import order_for

OUT_OF_THE_WAY = "3"


def ids(solo, seat, *words):
    roster = solo.game.encounter.roster[seat]
    return tuple(each.id for each in roster if any(word in each.name for word in words))


def staged(places, mines=(), dice="all", rules=None, forces=FORCES):
    """The defenders whose names hold each key are plotted there, and the rest far off."""
    solo = started(dice=dice, rules=rules, forces=forces)
    stands = dict.fromkeys(ids(solo, "defender", ""), OUT_OF_THE_WAY)
    for name, where in places.items():
        stands |= dict.fromkeys(ids(solo, "defender", name), where)
    solo.game.plots["defender"], solo.record.nerve = Plot(stands, mines), 0.4
    return solo


def tell(solo, entry, seen_from=()):
    """Make an entry, and say that these features alone see whatever is asked about."""
    solo.enter(entry, RandomDice(1))
    while asked := solo.questions:
        lines = [(a, b, a in seen_from or b in seen_from) for a, b, _ in sight.guesses(asked)]
        solo.enter(TellSight(tuple(lines)), RandomDice(1))


def put(solo, name, where):
    tell(solo, SoloOrder("shift", stands := ids(solo, "attacker", name), where))
    return stands


def awaited(solo):
    return solo.game.notebook.awaited and order_for(solo.table, solo.game.notebook.awaited)


def test_each_defence_is_different_and_sensible():
    solos = [started(seed) for seed in range(20)]
    plots = [each.game.plots["defender"] for each in solos]
    sketch, profiles = solos[0].sketch, solos[0].game.encounter.profiles
    assert len({msgspec.json.encode(each) for each in plots}) == len(plots)
    for plot in plots:
        assert {*plot.stands.values(), *plot.mines} <= set(sketch.theirs)
        assert len(plot.mines) == 2
        assert not set(plot.mines) & set(plot.stands.values())
        assert sum(profiles[n].takes_room for n, at in plot.stands.items() if at == "5") <= 2
    assert sum(bool(set(each.stands.values()) & {"5", "8"}) for each in plots) >= 18


def test_twin_plots_ask_the_same_questions_until_one_gives_itself_away():
    def as_shown(solo):
        return solo.questions, solo.news, solo.game.notebook, solo.movers

    alike = 0
    for seed in range(12):
        first, second, luck = started(seed), started(seed + 100), Random(seed)
        while True:
            entry = next_entry(first, luck)
            for solo in (first, second):
                solo.enter(entry, RandomDice(seed))
            topics = {each.topic for solo in (first, second) for each in solo.news}
            if topics & {"reveal", "found", "fire", "end"}:
                break
            assert as_shown(first) == as_shown(second)
            alike += bool(first.questions)
    assert alike >= 12


def test_a_question_names_every_feature_that_could_hold_an_enemy_and_is_asked_once():
    solo = staged({"HMG": "8"})
    first, second = put(solo, "1 Platoon Rifle 1", "14"), put(solo, "1 Platoon Rifle 2", "14")
    solo.enter(SoloOrder("move", first, "11"), RandomDice(1))
    way, feature = solo.questions
    assert (way.place, feature.place) == ("11-14", "11")
    assert list(way.others) == solo.sketch.hiding_places
    tell(solo, TellSight(()))
    solo.enter(SoloOrder("move", second, "11"), RandomDice(1))
    assert not solo.questions
    assert solo.table.place(second[0]) == "11"


def test_it_fires_by_the_answer_and_by_its_correction():
    solo = staged({"HMG": "8"})
    first, second = put(solo, "1 Platoon Rifle 1", "14"), put(solo, "1 Platoon Rifle 2", "14")
    tell(solo, SoloOrder("move", first, "11"))
    assert not awaited(solo)
    tell(solo, TellSight((("11-14", "8", True),)))
    tell(solo, SoloOrder("move", second, "11"))
    assert awaited(solo) == (
        "Enemy Support HMG in woods 8 fires at your 1 Platoon Rifle 2 in the open between 11 and "
        "14: 4 dice."
    )
    tell(solo, DisputeShot("cover"))
    assert awaited(solo).endswith("3 dice.")
    tell(solo, DisputeShot("unseen"))
    assert (awaited(solo), solo.table.place(second[0])) == (None, "11")


def test_hidden_stands_let_a_poor_shot_go_and_ambush_whoever_walks_in():
    solo = staged({"HMG": "8"})
    solo.game.notebook.initiative = 3  # Past the set-up, in which nobody is seen.
    tell(solo, SoloOrder("move", rifle := ids(solo, "attacker", "1 Platoon Rifle 1"), "17"), ["8"])
    assert not solo.table.shown("defender")
    tell(solo, SoloOrder("move", rifle, "8"))
    assert "ambushes" in awaited(solo)
    assert awaited(solo).endswith("4 dice.")
    tell(solo, CallThrow("Suppressed"))
    assert solo.game.notebook.phasing == "defender"


def test_a_firer_who_may_stay_hidden_is_neither_named_nor_thrown_for():
    solo = staged({"HMG": "8"}, rules=load_rules(overrides={"hidden": {"revealed_on": 1}}))
    solo.enter(SetPreferences(trusting=True), RandomDice(1))
    solo.enter(
        SoloOrder("move", put(solo, "1 Platoon Rifle 1", "14"), "11"), GivenDice([6, 2, 2, 2])
    )
    assert "from hiding" in solo.news[-1].text
    assert not any(
        "HMG" in said.text for each in solo.game.exchanges for said in each.announcements
    )


def test_mines_attack_on_the_way_in_and_on_starting_again():
    solo = staged({"1 Platoon": "8", "2 Platoon": "5"}, mines=("11",))
    rifle = put(solo, "1 Platoon Rifle 1", "14")
    tell(solo, SoloOrder("move", rifle, "11"))
    tell(solo, CallThrow("No effect"))
    tell(solo, HandOver())
    tell(solo, CallThrow("No time passes"))
    tell(solo, SoloOrder("move", rifle, "14"))
    assert solo.game.awaited_throw.title.startswith("Mines attack")


@pytest.mark.parametrize("between", [False, True])
def test_a_stand_goes_straight_on_through_mines_only_with_the_very_next_action(between):
    solo = staged({}, mines=("11",))
    rifle, other = put(solo, "1 Platoon Rifle 1", "14"), put(solo, "2 Platoon Rifle 1", "16")
    tell(solo, SoloOrder("move", rifle, "11"))
    tell(solo, CallThrow("No effect"))
    if between:
        tell(solo, SoloOrder("move", other, "17"))
    tell(solo, SoloOrder("move", rifle, "14"))
    assert solo.game.awaits_throw == between


def test_mines_wait_for_the_next_stand_when_a_tank_has_bogged_short_of_them():
    forces = FORCES | {"attacker": {"companies": 1, "nation": "British", "stands": "Sherman"}}
    solo = staged({}, mines=("10",), forces=forces)
    tell(solo, SoloOrder("move", put(solo, "Sherman", "13"), "10"))
    tell(solo, CallThrow("Bogged"))
    assert not solo.game.notebook.obstacles
    tell(solo, SoloOrder("move", put(solo, "1 Platoon Rifle 1", "13"), "10"))
    assert solo.game.awaited_throw.title.startswith("Mines attack")


def test_the_player_sets_up_unseen_until_he_passes():
    solo = staged({"1 Platoon": "8", "2 Platoon": "5"})
    solo.enter(SoloOrder("move", first := ids(solo, "attacker", "1 Platoon"), "14"), RandomDice(1))
    assert (solo.table.place(first[0]), solo.questions) == ("14", [])
    tell(solo, HandOver())
    tell(solo, CallThrow("No time passes"))
    solo.enter(SoloOrder("move", ids(solo, "attacker", "2 Platoon"), "15"), RandomDice(1))
    assert solo.questions


@pytest.mark.parametrize(("size", "enemy"), [*zip(SIZES, ENEMIES.values(), strict=True)])
def test_a_suggested_table_and_enemy_make_a_game(size, enemy):
    features, fields = scattered(size, luck := Random(size)), FORCES | {"defender": asdict(enemy)}
    solo = SoloGame.start(features, fields, load_rules(), luck)
    assert solo.sketch.size == size
    assert len(solo.sketch.objectives) == 2
    assert len(solo.game.plots["defender"].mines) == enemy.minefields


def test_in_its_initiative_it_shells_first_and_keeps_its_observer_hidden():
    solo = staged({"FO": "6", "1 Platoon": "8"})
    put(solo, "1 Platoon Rifle 1", "12")
    tell(solo, HandOver(), ["6", "8"])
    assert awaited(solo).startswith("81mm mortar fire falls on your 1 Platoon Rifle 1")
    tell(solo, CallThrow("No effect"))
    assert awaited(solo).startswith("Enemy 1 Platoon Rifle 1, Rifle 2 and Rifle 3 in woods 8 fire")
    assert solo.table.is_hidden(*ids(solo, "defender", "FO"))


def test_it_counter_attacks_a_lost_objective_under_the_players_fire_and_rallies_afterwards():
    solo = staged({"1 Platoon": "6", "2 Platoon": "5"})
    rifle = put(solo, "1 Platoon Rifle 1", "8")
    tell(solo, HandOver())
    assert "charge 1 Platoon Rifle 1 in woods 8" in solo.news[-1].text
    tell(solo, SoloOrder("fire", rifle, target=(lead := solo.movers[0])))
    tell(solo, CallThrow("Pinned"))
    tell(solo, GoOn())
    assert lead not in solo.game.notebook.awaited.stands
    tell(solo, CallThrow("Chargers win"))
    assert solo.news[-1].text == "Remove British 1 Platoon Rifle 1."
    assert solo.game.awaited_throw.title.startswith("Rallying")
    tell(solo, CallThrow("Rallies"))
    assert solo.movers == [lead]


def test_the_player_wins_by_holding_the_objectives_through_its_initiative():
    solo = staged({})
    for name in ("1 Platoon", "2 Platoon", "Support"):
        for stand_id in ids(solo, "defender", name):
            solo.game.enter(Mark(stand_id, "suppressed"))
    put(solo, "1 Platoon Rifle 1", "8"), put(solo, "2 Platoon Rifle 1", "5")
    tell(solo, HandOver())
    assert solo.game.notebook.ended.winner == "attacker"


def test_a_refusal_or_an_undo_leaves_the_game_as_it_was():
    solo = staged({"HMG": "8"})
    rifle, [hidden] = put(solo, "1 Platoon Rifle 1", "14"), ids(solo, "defender", "HMG")
    before = replace(solo.record.notes), solo.game.notebook
    problems = []
    for entry in (
        *(SoloOrder("fire", rifle, target=each) for each in (hidden, 9999)),
        SoloOrder("move", rifle, "99"),
        TellSight((("8", "14-11", True),)),
        Mark(hidden, "lost"),
        GoOn(),
        None,
    ):
        with pytest.raises(InputError) as refusal:
            solo.enter(entry, RandomDice(1))
        problems.append(refusal.value.problem)
        assert (solo.record.notes, solo.game.notebook) == before
    assert problems[0] == problems[1]
    tell(solo, SetPreferences(trusting=True))
    tell(solo, SoloOrder("move", rifle, "11"))
    assert solo.table.shown("defender")
    solo.take_back()
    assert (solo.record.notes, solo.game.notebook) == before


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"objective": False}, "must take"),
        ({"kind": "Contour"}, "cover"),
        ({"row": 0}, "one square"),
    ],
)
def test_a_sketch_that_cannot_be_played_says_why(changes, words):
    with pytest.raises(InputError, match=words):
        SoloGame.start([replace(f, **changes) for f in sketched()], FORCES, load_rules(), Random(1))


def test_a_game_that_is_stored_after_every_entry_goes_the_same_way():
    straight, stored = started(3, "all"), started(3, "all")
    dice = RandomDice(3)
    for entry in play(straight, 3):
        record = msgspec.json.decode(msgspec.json.encode(stored.record), type=SoloRecord)
        stored = SoloGame(loads(dumps(stored.game)), record)
        stored.enter(entry, dice)
    assert straight.game.notebook.ended
    assert stored.game.exchanges == straight.game.exchanges


def test_the_news_gives_each_order_once_with_its_result():
    solo = staged({"1 Platoon": "8", "2 Platoon": "5"}, dice="none")
    solo.enter(SetPreferences(trusting=True), RandomDice(1))
    for stand_id in ids(solo, "defender", "1 Platoon Rifle 2", "1 Platoon Rifle 3", "2 Platoon"):
        solo.game.enter(Mark(stand_id, "suppressed"))
    charge = SoloOrder("move", put(solo, "1 Platoon Rifle 1", "11"), "8")
    solo.enter(charge, GivenDice([1] * 4))
    target = ids(solo, "defender", "1 Platoon Rifle 1")[0]
    assert [each.text.partition(" in the open")[0] for each in solo.news] == [
        "British 1 Platoon Rifle 1 moves from rough ground 11 to woods 8.",
        "Place in woods 8: 1 Platoon PC, Rifle 1, Rifle 2 and Rifle 3.",
        "Enemy 1 Platoon Rifle 1 in woods 8 ambushes your 1 Platoon Rifle 1",
    ]
    assert solo.news[2].text.endswith("4 dice. No effect.")
    solo.enter(SoloOrder("charge", charge.stands, target=target), GivenDice([6, 1]))
    assert solo.news[1].text.endswith("You win.")


def test_a_players_note_is_news_whatever_its_words():
    solo = staged({})
    for words in ("Sarge enters the wood", "Forgot the NO FIRE markers"):
        solo.enter(Remark(words), RandomDice(1))
        assert [each.text for each in solo.news] == [words]
