"""The bogging and unbogging questions."""

from typing import Annotated

from enfilade.crossfire import bogging
from enfilade.crossfire.bogging import Bogged, Footing
from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import about
from enfilade.inputs.names import find
from enfilade.questions.crossfire import facts
from enfilade.questions.crossfire.rally import Rallying
from enfilade.questions.crossfire.situation import Acting, ground_of, terrain_in
from enfilade.questions.question import Aftermath, Outcome, ReadyRule, RollResult, asks, ruling
from enfilade.rulesets import Settings

MAY_FIRE = Aftermath("may_fire", "May still fire", "May not fire")
_MIRED = Outcome("mired", "Mired for good", stopped=True, destroyed=True)
_BOG = {
    Footing.FREE: Outcome("none", "Moves on", stopped=False, destroyed=False),
    Footing.BOGGED: Outcome("bogged", "Bogged", stopped=True, destroyed=False),
    Footing.PINNED: Outcome("pin", "Bogged: pinned", stopped=True, destroyed=False),
    Footing.SUPPRESSED: Outcome("suppress", "Bogged: suppressed", stopped=True, destroyed=False),
    Footing.MIRED: _MIRED,
}
_FREED = Outcome("freed", "Freed", stopped=False, destroyed=False)
_STUCK = Outcome("bogged", "Still bogged", stopped=True, destroyed=False)


class Bog(Acting, frozen=True, kw_only=True):
    """A vehicle tries to move in terrain that can bog it."""

    command = "bog"
    title = "Bogging"
    procedures = ("bog",)

    terrain: Annotated[
        str | None,
        asks("The terrain, such as woods.", names=("terrain",), facts=("actor_terrain",)),
    ] = None
    dice: Annotated[
        facts.DiceText | None, asks("Balagan's rule: the terrain's bogging dice, 1 to 4.")
    ] = None

    def set_up(self, rules: Settings) -> ReadyRule:
        terrain = terrain_of(rules, self.terrain, self.dice)
        changes = self.changes(rules, "bog", "vehicle", terrain=terrain.name)
        if not terrain.bogs:
            footings = [Footing.FREE]
        elif bogging.hit_dice(rules.bogging, rules.fire, terrain):
            footings = list(bogging.FOOTING_OF.values())
        else:
            footings = [Footing.FREE, Footing.BOGGED]
        return ReadyRule(
            bogging.bog_working(rules.bogging, rules.fire, terrain, changes),
            [_BOG[footing] for footing in footings],
            lambda dice: _ruling(
                bogging.bog(dice, rules.bogging, rules.fire, terrain, changes), _BOG
            ),
        )


class Unbog(Rallying, frozen=True, kw_only=True):
    """A bogged vehicle tries to get free. Under Balagan's rule that is a rally."""

    command = "unbog"
    title = "Unbogging"
    procedures = ("unbog", "rally")

    def set_up(self, rules: Settings) -> ReadyRule:
        ends = dict.fromkeys(Footing, _STUCK) | {Footing.FREE: _FREED, Footing.MIRED: _MIRED}
        if rules.bogging.system == "one-die":
            ground = ground_of(terrain_in(rules, self, "actor_in"), cover=True)
            changes = self.changes(rules, "unbog", "vehicle", self.quality, terrain=ground)
            return ReadyRule(
                bogging.unbog_working(rules.bogging, changes),
                (_FREED, _STUCK, _MIRED),
                lambda dice: _ruling(bogging.unbog(dice, rules.bogging, changes), ends),
            )
        attempt = self.attempt(rules, "vehicle")
        return ReadyRule(
            attempt.working,
            (_FREED, _STUCK),
            lambda dice: _ruling(bogging.rally(dice, rules.bogging, attempt), ends),
        )


def terrain_of(rules: Settings, name: str | None, dice: facts.DiceText | None) -> Terrain:
    """The terrain named, or any that bogs, with its dice replaced by any that are given."""
    with about("terrain"):
        terrain = find(name, "terrain", rules.terrain) if name else Terrain(bogs=True)
    if dice is None:
        return terrain
    return Terrain(name=terrain.name, bogs=terrain.bogs, bog_dice=facts.pool_of(dice))


def _ruling(result: Bogged, outcomes: dict[Footing, Outcome]) -> RollResult:
    return ruling(outcomes[result.footing].name, {MAY_FIRE: result.may_fire}, result.initiative)
