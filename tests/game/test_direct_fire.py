import pytest
from game.drawn import KILL, MISS, PIN, SUPPRESS, Situation
from support import chances

from enfilade.crossfire.terms import PINNED, READY, SUPPRESSED
from enfilade.game import events, outlook, targets
from enfilade.game.actions import Fire, HoldFire, Hug, Pivot, Rally

FACING = ".A .. .. .a"


@pytest.mark.parametrize(
    ("faces", "status", "phasing"),
    [(MISS, READY, "defender"), (PIN, PINNED, "defender"), (SUPPRESS, SUPPRESSED, "attacker")],
)
def test_only_a_suppression_or_better_keeps_the_initiative(faces, status, phasing):
    s = Situation(FACING)
    s.do(Fire((s.A,), s.a), *faces)
    assert (s.unit(s.a).status, s.phasing) == (status, phasing)


def test_a_second_suppression_kills_and_the_loss_says_how_and_where():
    s = Situation(".A .. .. .a .. .b")
    s.do(Fire((s.A,), s.a), *SUPPRESS)
    s.do(Fire((s.A,), s.a), *SUPPRESS)
    assert s.unit(s.a) is None
    assert s.view().lost == (events.Lost(s.a, "fire", (7.0, 1.0), 1, (s.A,)),)


@pytest.mark.parametrize(
    ("drawing", "question"),
    [(FACING, ""), (".A .. .. wa", "--cover"), (".A .. .. ka", "--bunker")],
)
def test_a_shot_in_a_game_has_the_odds_of_the_single_procedure(drawing, question):
    s = Situation(drawing)
    assert outlook(s.view(), Fire((s.A,), s.a)).outcomes == chances(
        f"odds fire --by rifle {question}"
    )


def test_sight_goes_into_a_wood_but_not_through_it():
    s = Situation(".A .. wa w. .. .b")
    assert [unit.piece.name for unit in targets(s.view(), s.unit(s.A))] == ["a"]
    assert "woods 1 blocks the line of sight" in s.refusal(Fire((s.A,), s.b))


def test_a_pinned_stand_fires_but_a_suppressed_one_may_only_rally():
    s = Situation(FACING)
    s.put(s.A, status=PINNED)
    s.do(Fire((s.A,), s.a), *SUPPRESS)
    s.put(s.A, status=SUPPRESSED)
    assert "may only rally" in s.refusal(Fire((s.A,), s.a))
    assert "may only rally" in s.refusal(Hug(s.A))


def test_an_hmg_must_pivot_to_fire_outside_its_arc():
    s = Situation(".. .a\n.. ..\n.A ..", A="HMG")
    assert "outside A's arc" in s.refusal(Fire((s.A,), s.a))
    s.do(Pivot(s.A, 0))
    s.do(HoldFire())
    s.do(Fire((s.A,), s.a), 1, 1, 1, 1)


def test_a_bunker_fires_only_through_its_slit():
    s = Situation(".a .. kA .. .b")
    assert "slit" in s.refusal(Fire((s.A,), s.b))
    s.do(Fire((s.A,), s.a), *MISS)


def test_friends_block_fire_but_commanders_and_ground_huggers_do_not():
    s = Situation(".A .P .B .. .a", P="PC")
    assert "B is in A's line of fire" in s.refusal(Fire((s.A,), s.a))
    s.do(Hug(s.B))
    s.do(Fire((s.A,), s.a), *MISS)


NEAR_AND_FAR = """
.. .. {}a .. ..
.A .. .. .. ..
.. .. .. .. .b
"""


def test_the_nearest_enemy_must_be_shot_even_if_suppressed():
    s = Situation(NEAR_AND_FAR.format("."))
    s.put(s.a, status=SUPPRESSED)
    assert "a is nearer" in s.refusal(Fire((s.A,), s.b))


def test_a_house_rule_lets_a_suppressed_enemy_be_passed_over():
    s = Situation(NEAR_AND_FAR.format("."), changes={"targets.skip_suppressed": True})
    s.put(s.a, status=SUPPRESSED)
    s.do(Fire((s.A,), s.b), *MISS)


def test_an_enemy_in_the_open_may_be_preferred_to_a_nearer_one_in_cover():
    s = Situation(NEAR_AND_FAR.format("r"))
    assert len(targets(s.view(), s.unit(s.A))) == 2


def test_a_commander_cannot_be_picked_out_beside_a_squad_except_by_a_sniper():
    s = Situation(".A .. wp\n.S .. wa", p="PC", S="loose Sniper")
    assert "cannot be picked out" in s.refusal(Fire((s.A,), s.p))
    s.do(Fire((s.S,), s.p), *KILL)  # All three dice, whatever the cover.
    assert s.unit(s.p) is None


PLATOON = """
.A .. .. .. ..
.B .. .. .. .a
.P .. .. .. ..
.C .. .. .. ..
"""


def test_a_firegroup_rolls_apart_so_pins_never_add_up_but_two_suppressions_kill():
    s = Situation(PLATOON, P="PC")
    after_pins = s.game.copy()
    s.do(Fire((s.A, s.B), s.a), *SUPPRESS, *SUPPRESS)
    assert s.unit(s.a) is None
    s.game = after_pins
    s.do(Fire((s.A, s.B), s.a), *PIN, *PIN)
    assert (s.unit(s.a).status, s.phasing) == (PINNED, "defender")


def test_a_firegroup_is_one_platoon_within_a_stand_width_of_its_lead():
    s = Situation(PLATOON, P="PC")
    assert "too far from A" in s.refusal(Fire((s.A, s.B, s.C), s.a))
    s = Situation(PLATOON, P="PC", B="loose Rifle")
    assert "not in A's platoon" in s.refusal(Fire((s.A, s.B), s.a))


def test_a_commander_combines_separated_squads_in_a_crossfire():
    s = Situation(PLATOON, P="PC")
    shot = Fire((s.A, s.B, s.C), s.a, s.P)
    assert outlook(s.view(), shot).outcomes == chances("odds fire --dice 3 --dice 3 --dice 3")
    s.put(s.P, status=SUPPRESSED)
    assert "cannot direct a crossfire" in s.refusal(shot)


def test_the_commander_of_a_crossfire_must_see_every_firer_and_the_target():
    s = Situation(".A .. .. ..\n.. .. .. ..\n.P w. .. .a\n.. .. .. ..\n.B .. .. ..", P="PC")
    assert "P cannot see a" in s.refusal(Fire((s.A, s.B), s.a, s.P))


def test_a_company_commander_directs_a_crossfire_only_of_hmgs():
    s = Situation(PLATOON, P="loose CC")
    assert "P cannot direct A" in s.refusal(Fire((s.A, s.B), s.a, s.P))
    s = Situation(PLATOON, P="loose CC", A="HMG", B="HMG")
    s.do(Fire((s.A, s.B), s.a, s.P), *[1] * 8)


def test_hugging_the_ground_is_cover_but_spoils_the_huggers_aim():
    s = Situation(FACING)
    s.do(Hug(s.A))
    s.do(Fire((s.A,), s.a), 1, 1)
    s.do(Fire((s.a,), s.A), 1, 1)


@pytest.mark.parametrize(
    ("drawing", "status", "needs"),
    [
        (".A .. .. .. .a", PINNED, 4),
        (".A .. .. .. .a", SUPPRESSED, 5),
        (".A .P .. .. .a", SUPPRESSED, 4),
        (".A .. .P .. .a", SUPPRESSED, 5),
        (".A .. w. .. .a", PINNED, 3),
    ],
)
def test_a_rally_is_helped_by_a_near_commander_and_by_being_unseen(drawing, status, needs):
    s = Situation(drawing, P="PC")
    s.put(s.A, status=status)
    failing = s.game.copy()
    s.do(Rally(s.A), needs)
    assert (s.unit(s.A).status, s.phasing) == (READY, "attacker")
    s.game = failing
    s.do(Rally(s.A), needs - 1)
    assert (s.unit(s.A).status, s.phasing) == (status, "defender")


def test_a_suppressed_commander_gives_no_help():
    s = Situation(".A .P .. .. .a", P="PC")
    s.put(s.A, status=PINNED)
    s.put(s.P, status=SUPPRESSED)
    s.do(Rally(s.A), 3)
    assert s.unit(s.A).status is PINNED
