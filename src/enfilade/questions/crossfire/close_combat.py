"""The close combat question."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from enfilade.chance import Dice
from enfilade.crossfire import close_combat
from enfilade.crossfire.close_combat import Fight
from enfilade.crossfire.forces import parse_force
from enfilade.crossfire.situational.changes import NO_CHANGES, Changes, merged
from enfilade.crossfire.situational.vocabulary import SQUAD, STRUCTURE
from enfilade.crossfire.stands import StandFacts, StandType
from enfilade.crossfire.terms import Bonus
from enfilade.inputs.errors import InputError, about
from enfilade.questions.crossfire import situation
from enfilade.questions.crossfire.situation import Aimed, allowed, ground_of, terrain_in, words_of
from enfilade.questions.question import Outcome, ReadyRule, RollResult, asks, ruling
from enfilade.rulesets import Settings

_Side = Iterable[tuple[str, ...]]
_OUTCOMES = (Outcome("attacker", "Attacker wins"), Outcome("defender", "Defender wins"))
_COMMANDER = StandType(name="The commander", commands="platoon")
_UNRATED = 'A commander with no rating adds none. Give it as in "PC (+1)".'


class CloseCombat(Aimed, frozen=True, kw_only=True):
    """Close combat, from a net modifier or from the stands on each side."""

    command = "close-combat"
    title = "Close combat"
    procedures = ("close-combat",)

    modifier: Annotated[Bonus, asks("The attacker's net modifier, on top of any stands.")] = 0
    attackers: Annotated[
        str | None,
        asks(
            'The attacking stands, such as "2 veteran rifle".', names=("stands",), example="Rifle"
        ),
    ] = None
    defenders: Annotated[
        str | None,
        asks(
            'The defending stands, such as "suppressed hmg".',
            names=("stands", "vehicles", "weapons"),
            example="Rifle",
        ),
    ] = None
    attacker_commander: Annotated[Bonus, asks("The bonus of the attackers' commander.")] = 0
    defender_commander: Annotated[Bonus, asks("The bonus of the defenders' commander.")] = 0
    structure: Annotated[bool, asks("The defenders are in a building or bunker.")] = False
    surprise: Annotated[bool, asks("The attackers have walked into a hidden enemy.")] = False
    facing: situation.FaceShown = "front"

    def set_up(self, rules: Settings) -> ReadyRule:
        fight, notes = self._fight(rules)
        fight = replace(fight, given=self.modifier)

        def rule(dice: Dice) -> RollResult:
            fought = fight.roll(dice)
            winner = "attacker" if fought.success else "defender"
            return ruling(winner, initiative=fought.initiative)

        return ReadyRule(fight.working, _OUTCOMES, rule, notes)

    def _fight(self, rules: Settings) -> tuple[Fight, list[str]]:
        surprise = rules.close_combat.surprise if self.surprise else 0
        terrain = terrain_in(rules, self, "target_in")
        structure = self.structure or bool(terrain and terrain.capacity)
        ground = STRUCTURE if structure and not terrain else ground_of(terrain)
        if self.attackers is None and self.defenders is None:
            commanders = self.attacker_commander, self.defender_commander
            changes = self._changes(rules, [SQUAD], [SQUAD], ground)
            return close_combat.fight_of_equals(*commanders, surprise).under(changes), []
        attackers = _stands(rules, "attackers", self.attackers, self.attacker_commander)
        defenders = _stands(rules, "defenders", self.defenders, self.defender_commander)
        with about("attackers"):
            close_combat.check_charge(rules.close_combat, attackers)
        fight = close_combat.fight(
            rules.close_combat, attackers, defenders, structure=structure, surprise=surprise
        ).under(self._changes(rules, map(words_of, attackers), map(words_of, defenders), ground))
        unrated = any(s.kind.commands and s.rating is None for s in (*attackers, *defenders))
        return fight, [_UNRATED] if unrated and fight.defender is not None else []

    def _changes(
        self, rules: Settings, attackers: _Side, defenders: _Side, ground: str | None
    ) -> Changes:
        if not rules.index.rules["close-combat"]:
            return NO_CHANGES
        known = self.circumstances().given(self.facing)
        ours = {self.actor(rules, *words) for words in attackers}
        theirs = {self.aimed_at(rules, *words, terrain=ground) for words in defenders}
        pairs = (known.between(actor, target) for actor in ours for target in theirs)
        return allowed(merged(rules.changes("close-combat", each) for each in pairs))


def _stands(rules: Settings, side: str, text: str | None, commander: int) -> list[StandFacts]:
    """A rating that is given apart is that of any unrated commander, or else of one more."""
    with about(side):
        if text is None:
            raise InputError("give the stands on both sides, or only a modifier.")
        stands = [
            replace(s, kind=rules.assaulted(s.kind)) for s in parse_force(text, rules, heavy=True)
        ]
    if not commander:
        return stands
    if all(stand.rating is not None or not stand.kind.commands for stand in stands):
        stands.append(StandFacts(_COMMANDER))
    return [
        replace(stand, rating=commander) if stand.kind.commands and stand.rating is None else stand
        for stand in stands
    ]
