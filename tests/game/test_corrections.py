"""Corrections from a real table."""

from random import Random

import pytest
from game.drawn import MISS, SUPPRESS, Situation, at
from game.invariants import crowding

from enfilade.bots import make_bot
from enfilade.crossfire.terms import KILLED, PINNED, READY, Status
from enfilade.game import Game, Match, candidates, dumps, loads, outlook, plain, why_not
from enfilade.game import actions as do
from enfilade.game.events import Revealed, seen_by
from enfilade.reports.narrative import story
from enfilade.scenario import load_scenario

SCREENED = ".A .. w. .. .a"


def test_granted_sight_gives_a_shot_with_its_odds_until_either_stand_moves():
    s = Situation(SCREENED)
    shot = do.Fire((s.A,), s.a)
    assert "cannot see" in s.refusal(shot)
    s.do(do.SetSight((s.A,), s.a, True))
    assert shot in candidates(s.view())
    assert str(outlook(s.view(), shot).keeps_initiative) == "7/27"
    assert not any(isinstance(each, do.Correction) for each in candidates(s.view()))
    s.do(do.Move(s.A, at(1, 0)))
    s.hold_fire()
    assert "cannot see" in s.refusal(shot)


@pytest.mark.parametrize("level", ["scripted", "search"])
def test_a_bot_takes_a_shot_that_it_is_granted_and_none_that_it_is_denied(level):
    def choice(drawing, seen):
        s = Situation(drawing, A="Sniper")
        s.do(do.SetSight((s.A,), s.a, seen))
        return make_bot(level, 1).choose(s.view())

    assert isinstance(choice(SCREENED, True), do.Fire)
    assert not isinstance(choice(".A .. .. .. .a", False), do.Fire)


def test_cover_is_set_one_way_for_fire_and_barrages():
    s = Situation(".A .. .a\n.F .. ..", F="FO with 81mm mortar")
    before = outlook(s.view(), do.Barrage(s.F, s.a))
    s.do(do.SetCover((s.A, s.F), s.a, True))
    assert outlook(s.view(), do.Barrage(s.F, s.a)).outcomes["none"] > before.outcomes["none"]
    s.do(do.Fire((s.A,), s.a), 1, 1)
    s.do(do.Fire((s.a,), s.A), *MISS)


def test_sight_of_a_mover_is_set_for_its_whole_stretch():
    s = Situation(".A .. .. .. .a\n.. .. w. .. ..\n.. .. w. .. .b")
    s.do(do.Move(s.A, at(0, 1)))
    s.game.apply(do.SetSight((s.a,), s.A, False), None, "attacker")
    s.do(do.SetSight((s.b,), s.A, True))
    assert {each.stands for each in candidates(s.view()) if isinstance(each, do.React)} == {(s.b,)}
    assert "under way" in s.refusal(do.Shift(s.b, at(3, 2)))
    s.do(do.React((s.b,), 0), *SUPPRESS)
    assert s.phasing == "defender"


def test_a_shift_finds_neither_mines_nor_hidden_enemies():
    def seen(drawing):
        s = Situation(drawing, a="hidden Rifle", discreet=True)
        events = s.do(do.Shift(s.A, (5.3, 1.0))) + s.do(do.Shift(s.A, at(1, 0)))
        return events, plain(s.view("attacker"))

    assert seen(".A m. wa .. w.") == seen(".A .. w. m. wa")


@pytest.mark.parametrize("ground", ["w", "b"])
def test_a_stand_that_was_shifted_onto_a_hidden_enemy_gives_way_when_he_is_seen(ground):
    s = Situation(f".A .. {ground}a ..\n.B .. .. ..", a="hidden Rifle", discreet=True)
    s.do(do.Shift(s.A, at(2, 0)))
    assert s.stand(s.A).spot.point == at(2, 0)
    s.game.apply(do.SetStatus(s.a, PINNED), None, "defender")
    assert s.stand(s.a).spot.point == at(2, 0)
    assert not crowding(s.game)


def test_a_correction_of_a_hidden_stand_is_as_secret_as_the_stand():
    s = Situation(".A .. w. .. wa\n.. .. w. .. w.", a="hidden Rifle", discreet=True)
    before = plain(s.view("attacker"))
    for action in (do.Shift(s.a, at(4, 1)), do.SetSight((s.a,), s.A, True)):
        assert not seen_by("attacker", s.game.apply(action, None, "defender"))
    assert plain(s.view("attacker")) == before
    assert s.refusal(do.SetStatus(s.a, PINNED)) == s.refusal(do.SetStatus(99, PINNED))
    assert isinstance(s.game.apply(do.SetStatus(s.a, PINNED), None, "defender")[0], Revealed)
    assert not why_not(s.view("attacker"), do.Fire((s.A,), s.a))


def test_a_status_keeps_the_initiative_and_a_kill_counts_towards_victory():
    s = Situation(SCREENED)
    s.do(do.SetStatus(s.A, PINNED))
    assert "pinned" in s.refusal(do.Move(s.A, at(1, 0)))
    s.do(do.SetStatus(s.A, READY))
    s.do(do.SetStatus(s.a, KILLED))
    assert s.game.ended.winner == "attacker"


@pytest.mark.parametrize("level", ["scripted", "search"])
def test_bots_play_on_through_corrections_and_the_record_replays(level):
    match, luck = Match(Game.start(load_scenario("tutorial")), 1), Random(1)
    bots = {seat: make_bot(level, 1) for seat in ("attacker", "defender")}
    while (seat := match.game.deciding) and len(match.steps) < 120:
        match.act(bots[seat].choose(match.game.view(seat)))
        view = match.game.view(luck.choice(list(bots)))
        if len(known := [*view.own.values(), *view.enemy.values()]) > 1:
            a, b = luck.sample(known, 2)
            correction = luck.choice([
                do.SetSight((a.id,), b.id, luck.random() < 0.5),
                do.SetCover((a.id,), b.id, luck.random() < 0.5),
                do.Shift(a.id, tuple(each + luck.uniform(-2, 2) for each in a.spot.point)),
                do.SetStatus(a.id, Status(luck.randrange(3))),
            ])  # fmt: skip
            if not why_not(view, correction):
                match.act(correction, view.seat)
    assert loads(dumps(match)).check() is None
    told = "\n".join(story(match.game.battle, match.log()))
    assert told.count("Corrected from the real table") > 10
