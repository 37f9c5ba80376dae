from fractions import Fraction
from math import comb

import pytest
from support import chances, refusal, reply, text

from enfilade import Crossing, load_rules, odds
from enfilade.chance import RandomDice
from enfilade.crossfire import fire, rally
from enfilade.crossfire.hits import Attack
from enfilade.crossfire.minefield import Place
from enfilade.crossfire.pool import Pool
from enfilade.crossfire.terms import Status

# A suppression only means another attack, so what counts is a miss (16/27) against a kill (3/27).
THROUGH = Fraction(16, 19)


class TestCrossing:
    @pytest.mark.parametrize(("reading", "attacks"), [("once", 2), ("in-through-out", 6)])
    def test_each_squad_rallies_until_it_is_across_or_lost(self, reading, attacks):
        found = chances(f"crossing --squads 3 --fields 2 --set minefield.reading={reading}")
        one = THROUGH**attacks
        assert found == {str(n): comb(3, n) * one**n * (1 - one) ** (3 - n) for n in range(4)}

    @pytest.mark.parametrize(
        ("facts", "rallies"), [("", Fraction(1, 3)), ("--quality veteran", Fraction(1, 2))]
    )
    def test_initiatives_are_lost_to_suppressions_failed_rallies_and_kills(self, facts, rallies):
        suppressions = Fraction(8, 19)
        expected = suppressions / rallies + 1 - THROUGH
        assert reply(f"crossing {facts}")["mean_initiatives"] == pytest.approx(expected)

    def test_the_books_mines_destroy_half_of_all_tanks(self):
        assert chances("crossing --vehicles 2") == {
            "2": Fraction(1, 4),
            "1": Fraction(1, 2),
            "0": Fraction(1, 4),
        }

    def test_a_freed_tank_tests_again(self):
        # Each try gets through 1 in 3, and of those that bog a third are mired.
        assert chances("crossing --vehicles 1 --boggy-moves 1")["1"] == Fraction(1, 3) / (
            Fraction(1, 3) + Fraction(2, 9)
        )
        assert chances("crossing --terrain woods --rules balagan")["1"] == Fraction(8, 9)

    def test_a_squad_that_can_never_rally_is_not_across(self):
        line = "crossing --set rally.suppressed_on=7"
        assert chances(line)["1"] == Fraction(16, 27)
        assert "stuck for ever" in text(line)

    def test_a_tank_that_is_bogged_for_ever_has_not_lost_the_initiative(self):
        found = reply("crossing --boggy-moves 1 --set bogging.bogs_on=6 --set bogging.mires_on=0")
        assert (found["keeps_initiative"]["p"], found["mean_initiatives"]) == (1, 0)

    def test_covering_fire_has_a_shot_at_every_move_under_either_reading(self):
        line = "crossing --squads 2 --covering-fire hmg"
        one_attack = (
            "--set minefield.reading=in-through-out --set minefield.in_through_out_attacks=1"
        )
        assert chances(f"{line} {one_attack}") == chances(line)

    def test_covering_fire_agrees_with_seeded_play(self):
        rules, dice = load_rules().settings, RandomDice(7)
        mines, hmg = rules.mines(), fire.aim(rules.fire, rules.firer("hmg"))
        across = lost = 0
        for _ in range(4000):
            visit = mines.enter(dice)
            while visit.place is not Place.ACROSS:
                if visit.place is Place.MOVING:
                    visit = mines.take_fire(visit, hmg.effect(dice, rules.fire))
                    visit = mines.press_on(dice, visit)
                lost += not visit.keeps_initiative
                if visit.status is Status.KILLED:
                    break
                while visit.status:
                    visit = mines.rally(dice, visit, rally.attempt(rules.rally, visit.status))
                    lost += bool(visit.status)
                if visit.place is Place.STATIONARY:
                    visit = mines.move_again(dice, visit)
            across += visit.place is Place.ACROSS
        answer = odds(Crossing(covering_fire="hmg"))
        assert across / 4000 == pytest.approx(answer.outcomes["1"], abs=0.025)
        assert lost / 4000 == pytest.approx(answer.figures["mean_initiatives"], rel=0.06)

    @pytest.mark.parametrize(
        ("facts", "message"),
        [
            ("--squads 2 --vehicles 1", "not both"),
            ("--squads 2 --terrain woods", "only vehicles bog"),
            ("--fields 0", "nothing to cross"),
            ("--squads 51", "from 1 to 50"),
            ("--vehicles 1 --covering-fire hmg", "for squads"),
        ],
    )
    def test_refusals(self, facts, message):
        assert message in refusal(f"crossing {facts}")


class TestDuel:
    @pytest.mark.parametrize(
        ("duel", "first", "second"),
        [
            ("", "", ""),
            (
                "--rules napnuts --range 20",
                "--rules napnuts --range 20",
                "--rules napnuts --range 20",
            ),
            ("--defender-facing side --attacker-cover", "--facing side", "--cover"),
        ],
    )
    def test_single_shots_alternate(self, duel, first, second):
        ours = chances(f"odds anti-tank --weapon sherman --target panther {first}")["kill"]
        theirs = chances(f"odds anti-tank --weapon panther --target sherman {second}")["kill"]
        wins = ours / (1 - (1 - ours) * (1 - theirs))
        assert chances(f"duel sherman panther {duel}") == {"attacker": wins, "defender": 1 - wins}

    def test_under_balagan_a_suppression_keeps_the_initiative_and_the_target_rallies(self):
        rules = load_rules("balagan").settings
        dice, wins = RandomDice(3), 0
        for _ in range(4000):
            mover, states = 0, [Status.READY, Status.READY]
            while Status.KILLED not in states:
                if states[mover] is Status.SUPPRESSED:
                    result = rally.attempt(rules.rally, Status.SUPPRESSED).roll(dice)
                    states[mover] = result.status
                else:
                    attack = Attack("", Pool((3, 4)[mover] + bool(states[1 - mover])), 5)
                    result = fire.fire(dice, rules.fire, [attack], states[1 - mover])
                    states[1 - mover] = result.status
                mover = mover if result.keeps_initiative else 1 - mover
            wins += states[1] is Status.KILLED
        exact = chances("duel sherman 'pz iv' --rules balagan")["attacker"]
        assert wins / 4000 == pytest.approx(exact, abs=0.025)

    def test_a_guns_crew_is_shot_at_like_infantry(self):
        assert "Sherman at the crew of Pak 40" in text("duel sherman 'pak 40'")

    def test_two_that_cannot_hurt_each_other_are_a_stalemate(self):
        assert chances("duel jeep truck") == {"stalemate": 1}
        assert chances("duel 'pz iii' churchill --rules napnuts") == {"defender": 1}
