"""`odds` gives the referee's odds and working, or else the referee's refusal."""

from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest
from agreement.house_rules import changes_of, rule_sets
from agreement.refereed import with_stands
from game.drawn import Situation, at, rules_of

import enfilade as ask
from enfilade.crossfire.terms import Status
from enfilade.game import actions as do
from enfilade.game import branches, events, why_not, working
from enfilade.game.advice.outcomes import outcome_of
from enfilade.inputs.errors import InputError

INFANTRY = list(rules_of((), ()).settings.stands)
HEAVY = ["Pak 40", "Sherman", "StuG", "Hanomag", "Truck"]
QUALITIES = ("green", "regular", "veteran")
HURTS = (Status.READY, Status.PINNED, Status.SUPPRESSED)


@pytest.fixture(params=rule_sets(random=9), ids=str)
def house(request):
    return House(*request.param)


class House:
    def __init__(self, name, seed):
        self.name, self.changes, self.draw = name, changes_of(seed), Random(f"{name} {seed}")

    def situation(self, drawing, **given):
        return Situation(drawing, self.name, changes=self.changes, **given)

    def hurt(self, s, stand_id):
        s.put(stand_id, status=(status := self.draw.choice(HURTS)))
        return {"target_pinned": status is Status.PINNED, "target_suppressed": status is HURTS[2]}


def refereed(s, action):
    """The outcomes, the chance of keeping the initiative and the workings, if nobody reacts."""
    outcomes, kept, workings = defaultdict(Fraction), 0, set()
    lines = [(s.game, action, Fraction(1), [])]
    while lines:
        game, step, chance, before = lines.pop()
        for branch, share in branches(game, step).items():
            log = before + branch.events
            if branch.game.state.reaction:
                lines.append((branch.game, do.HoldFire(), chance * share, log))
                continue
            outcomes[outcome_of(action, "none", log)] += chance * share
            kept += chance * share * (branch.game.state.phasing == "attacker")
            workings.add(next(each.working for each in log if isinstance(each, events.DiceEvent)))
    return dict(outcomes), kept, workings


def check(s, action, question):
    """Whether the referee allowed it."""
    if refusal := why_not(s.view(), action):
        with pytest.raises(InputError) as refused:
            ask.odds(question, s.rules)
        # The referee calls a stand by its letter, and the calculator by its kind.
        assert refused.value.problem.endswith(refusal.partition(" ")[2]), question
        return False
    answer, (outcomes, kept, (told,)) = ask.odds(question, s.rules), refereed(s, action)
    assert {name: p for name, p in answer.outcomes.items() if p} == outcomes, question
    assert answer.keeps_initiative == kept, question
    assert set(told) <= set(answer.working) or isinstance(action, do.Move), question
    assert working(s.view(), action) in (told, ())
    return True


# A stand that is far from the action keeps each side in the game, whatever is lost.
FIRING = """
.A .. .. {}a .. .. ..
.B .. .. .. .. .. .z
.C .. .. .. .. .. ..
.. .P .. .. .. .. .Z
"""


def test_direct_fire(house):
    kinds = [*INFANTRY, *HEAVY]
    groups = [[kind] for kind in kinds] + [[kind, "Rifle"] for kind in kinds]
    allowed = 0
    for firers in [*groups, ["SMG", "HMG", "Engineer"]]:
        ground = house.draw.choice(".wk")
        given = dict(zip("BAC", firers, strict=False))
        s = house.situation(FIRING.format(ground), P="PC", z="FO", **given)
        facts = {"cover": ground == "w", "bunker": ground == "k", **house.hurt(s, s.a)}
        shot = do.Fire(tuple(getattr(s, letter) for letter in given), s.a)
        if len(firers) > 1 and not s.stand(s.B).profile.armed:  # Either reason would do.
            assert why_not(s.view(), shot)
            with pytest.raises(InputError):
                ask.odds(ask.Fire(by=firers, **facts), s.rules)
        else:
            allowed += check(s, shot, ask.Fire(by=firers, **facts))
    assert 8 < allowed < len(groups)


CHARGING = """
.A .. .. ba b. .. .. ..
.B .. .. bb b. .. .. .z
.C .. .. bc b. .. .. .Z
"""


def with_qualities(qualities):
    return with_stands(**{letter: {"quality": each} for letter, each in qualities.items()})


def test_close_combat(house):
    draw, allowed = house.draw, 0
    chargers = ["Rifle", "SMG", "Engineer", "PC", "CC"]
    for first in [*INFANTRY, *HEAVY[:2], *chargers * 3]:
        attackers = dict(
            zip("BAC", [first, *draw.sample(chargers, draw.randrange(3))], strict=False)
        )
        defenders = dict(
            zip("bac", draw.sample([*INFANTRY, "Pak 40"], draw.randint(1, 3)), strict=False)
        )
        kinds = attackers | defenders
        qualities = {letter: draw.choice(QUALITIES) for letter in kinds}
        drawing = CHARGING
        for letter in set("ABCabc") - set(kinds):
            drawing = drawing.replace(f"b{letter} ", "b. ").replace(f".{letter} ", ".. ")
        s = house.situation(drawing, edit=with_qualities(qualities), **kinds)
        statuses = dict.fromkeys(attackers, Status.READY) | {
            d: draw.choice(HURTS) for d in defenders
        }
        for letter in defenders:
            s.put(getattr(s, letter), status=statuses[letter], hidden=False)

        def typed(side, statuses=statuses, qualities=qualities):
            return ", ".join(
                f"{statuses[letter].name * bool(statuses[letter])} {qualities[letter]} {kind}"
                + " (+1)" * (kind in ("PC", "CC", "BC", "Commissar"))
                for letter, kind in side.items()
            )

        question = ask.CloseCombat(
            attackers=typed(attackers), defenders=typed(defenders), structure=True
        )
        allowed += check(
            s, do.Assault(tuple(getattr(s, each) for each in attackers), s.b), question
        )
    assert allowed > 12


@pytest.mark.parametrize("kind", HEAVY)
def test_close_combat_against_a_vehicle(house, kind):
    s = house.situation(".A .. .a .. ..\n.. .. .. .. .z\n.. .. .. .. .Z", a=kind)
    assert check(s, do.Assault((s.A,), s.a), ask.CloseCombat(attackers="rifle", defenders=kind))


def test_anti_tank_fire(house):
    for firer in ["Rifle with Panzerfaust", "Rifle with PIAT", "Pak 40", "Sherman", "StuG"]:
        ground, target = house.draw.choice(".w"), house.draw.choice(HEAVY[1:])
        s = house.situation(f".A .. {ground}a .. .z", A=firer, a=target, z="FO")
        hurt = house.hurt(s, s.a) if house.name == "balagan" else {}
        gap = 4 - 1.25 * (s.rules.settings.armour.range_between == "edges")
        question = ask.AntiTank(
            weapon=firer.removeprefix("Rifle with "),
            target=target,
            range=-(-gap // 1),
            cover=ground == "w",
            **hurt,
        )
        if "beyond" in (why_not(s.view(), do.Fire((s.A,), s.a)) or ""):
            assert ask.odds(question, s.rules).notes[0] == "Out of range: no shot."
        else:
            assert check(s, do.Fire((s.A,), s.a), question)


def test_fire_missions(house):
    for weapon in rules_of((), ()).settings.artillery:
        ground = house.draw.choice(".wk")
        s = house.situation(f".A .. {ground}a .. .z", A=f"FO with {weapon}")
        facts = {"cover": ground == "w", "bunker": ground == "k", **house.hurt(s, s.a)}
        assert check(s, do.Barrage(s.A, s.a), ask.Barrage(by=weapon, **facts))
    assert check(s, do.Smoke(s.A, at(1, 0)), ask.Smoke())


@pytest.mark.parametrize("unseen", [True, False])
def test_rallies(house, unseen):
    for quality in QUALITIES:
        status, commander = house.draw.choice(HURTS[1:]), house.draw.randrange(2)
        drawing = f".P .A {'o' if unseen else '.'}. .. .a"
        s = house.situation(
            drawing, P="PC" if commander else "FO", edit=with_qualities({"A": quality})
        )
        s.put(s.A, status=status)
        facts = {"quality": quality, "commander": commander, "unseen": unseen}
        assert check(s, do.Rally(s.A), ask.Rally(status=status.name.lower(), **facts))


@pytest.mark.parametrize("kind", ["Rifle", "Sherman"])
def test_minefields(house, kind):
    s = house.situation(".A m. .. .. .a\n.Z .. .. .. ..", A=kind, a="FO")
    assert check(s, do.Move(s.A, at(2, 0)), ask.Minefield(vehicle=kind == "Sherman"))


def test_bogging(house):
    s = house.situation(".A w. .. .a\n.Z .. .. ..", A="Sherman", a="FO")
    assert check(s, do.Move(s.A, at(1, 0)), ask.Bog(terrain="woods"))
