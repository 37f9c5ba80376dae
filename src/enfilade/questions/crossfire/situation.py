"""The facts that a question has only for situational rules to test."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from enfilade.crossfire.antitank.ranged import LONGEST_RANGE
from enfilade.crossfire.situational.changes import NO_CHANGES, Changes
from enfilade.crossfire.situational.facts import Circumstances, Participant, holding
from enfilade.crossfire.situational.vocabulary import FACTS, OPEN, ProcedureName
from enfilade.crossfire.stands import StandFacts
from enfilade.crossfire.terms import READY, Facing, Status
from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import about, forbid
from enfilade.inputs.names import find, squash
from enfilade.questions.question import Procedure, Question, asks
from enfilade.rulesets import Settings

SITUATIONAL = "Situational rules: "
"""How the help of each of these fields starts."""
_ACTOR = tuple(f for f in FACTS if f.startswith("actor") and f != "actor_terrain")
_TARGET = tuple(fact.replace("actor", "target") for fact in _ACTOR)
_EITHER_GROUND = ("actor_terrain", "target_terrain")


def _tested(description: str, *facts: str, names: tuple[str, ...] = ()) -> Meta:
    return asks(SITUATIONAL + description, names=names, facts=facts, situational=True)


def _words_for(who: str, facts: tuple[str, ...] = _ACTOR + _TARGET) -> Meta:
    return _tested(f"{who} kind, quality, nation or tag.", *facts)


def _ground_for(who: str, facts: tuple[str, ...] = _EITHER_GROUND) -> Meta:
    return _tested(f"{who} terrain.", *facts, names=("terrain",))


Inches = Annotated[float, Meta(ge=0, le=LONGEST_RANGE)]
ActorIs = Annotated[Sequence[str], _words_for("the acting stand's", _ACTOR)]
CrossersAre = Annotated[Sequence[str], _words_for("the crossing stands'")]
FirersAre = Annotated[Sequence[str], _words_for("the covering firers'", _ACTOR)]
TargetIs = Annotated[Sequence[str], _words_for("the target's", _TARGET)]
ActorIn = Annotated[str | None, _ground_for("the acting stand's", ("actor_terrain",))]
TargetIn = Annotated[str | None, _ground_for("the target's", ("target_terrain",))]
Range = Annotated[Inches | None, _tested("the range in inches.", "within", "beyond")]
FaceShown = Annotated[Facing, _tested("the face of the target that is attacked.", "facing")]
Ambush = Annotated[bool, _tested("it is an ambush.", "ambush")]


class Situated(Question, frozen=True, kw_only=True):
    """A question about Crossfire, under whatever conditions hold for the whole game."""

    night: Annotated[bool, _tested("it is night.", "night")] = False
    condition: Annotated[
        Sequence[str], _tested("a condition of your own, such as rain.", "condition")
    ] = ()

    def tests(self, rules: Settings, *facts: str) -> bool:
        """Whether any rule that this question follows tests any of these facts."""
        return any(not rules.index.tested[each].isdisjoint(facts) for each in self.procedures)

    def depends_on_range(self, rules: Settings) -> bool:
        """For a question with anti-tank fire in it."""
        return rules.anti_tank.system == "ranged" or self.tests(rules, "within", "beyond")

    def circumstances(self) -> Circumstances:
        """The facts that every action of this question shares."""
        conditions = frozenset(map(squash, self.condition))
        return Circumstances(holding=holding(night=self.night), conditions=conditions)


class Acting(Situated, Procedure, frozen=True, kw_only=True):
    """One procedure, which some stand undergoes or carries out."""

    actor_is: ActorIs = ()

    def actor(self, rules: Settings, *known: str, terrain: str | None = None) -> Participant:
        return rules.participant(*known, *self.actor_is, terrain=terrain)

    def changes(
        self,
        rules: Settings,
        procedure: ProcedureName,
        *known: str,
        terrain: str | None = None,
        **facts: bool,
    ) -> Changes:
        """For an action with no target. One that a rule forbids is refused."""
        if not rules.index.rules[procedure]:
            return NO_CHANGES
        actor = self.actor(rules, *known, terrain=terrain)
        return allowed(
            rules.changes(procedure, replace(self.circumstances().given(**facts), actor=actor))
        )


class Aimed(Acting, frozen=True, kw_only=True):
    """One procedure, which some stand carries out on another."""

    target_is: TargetIs = ()
    target_in: TargetIn = None

    def aimed_at(
        self, rules: Settings, *known: str, terrain: str | None, status: Status = READY
    ) -> Participant:
        hurt = [status.name] if status else []
        return rules.participant(*known, *self.target_is, *hurt, terrain=terrain)


class Shooting(Aimed, frozen=True, kw_only=True):
    """Direct fire, at infantry or at a vehicle."""

    actor_in: ActorIn = None
    reactive: Annotated[bool, _tested("it is reactive fire.", "reactive")] = False
    hidden: Annotated[bool, _tested("the firer was hidden.", "hidden")] = False
    same_feature: Annotated[bool, _tested("both are in one feature.", "same_feature")] = False
    target_silent: Annotated[bool, _tested("the target has not yet fired.", "target_has_fired")] = (
        False
    )

    def shot(self, ambush: bool, point_blank: bool) -> Circumstances:
        """An ambush is by a hidden firer, and both it and point-blank fire are reactive."""
        return self.circumstances().given(
            ambush=ambush,
            point_blank=point_blank,
            reactive=self.reactive or ambush or point_blank,
            hidden=self.hidden or ambush,
            same_feature=self.same_feature,
            target_has_fired=not self.target_silent,
        )


class TwoSided(Situated, frozen=True, kw_only=True):
    """A fight in which each side both acts and is a target."""

    attacker_is: Annotated[Sequence[str], _words_for("the attacker's")] = ()
    defender_is: Annotated[Sequence[str], _words_for("the defender's")] = ()
    attacker_in: Annotated[str | None, _ground_for("the attacker's")] = None
    defender_in: Annotated[str | None, _ground_for("the defender's")] = None

    def described(self, rules: Settings, side: str, *known: str, ground: str | None) -> Participant:
        return rules.participant(*known, side, *getattr(self, f"{side}_is"), terrain=ground)

    def assumed(self, rules: Settings) -> list[str]:
        fired = self.tests(rules, "target_has_fired")
        return ["Both sides are taken to have opened fire already"] if fired else []


def allowed(changes: Changes) -> Changes:
    forbid(changes.refusal)
    return changes


def words_of(stand: StandFacts) -> tuple[str, ...]:
    return stand.kind.name, stand.quality, stand.status.name


def terrain_in(rules: Settings, question: Question, field: str) -> Terrain | None:
    if not (name := getattr(question, field)):
        return None
    with about(field):
        return find(name, "terrain", rules.terrain)


def ground_of(terrain: Terrain | None, cover: bool = False, bunker: bool = False) -> str | None:
    """A stand is in the open unless something says otherwise. Mere cover could be anywhere."""
    return terrain.name if terrain else "bunker" if bunker else None if cover else OPEN


def shelter_of(terrain: Terrain | None, cover: bool, bunker: bool = False) -> tuple[bool, bool]:
    """Whether a stand has cover, and a bunker's, from direct fire: as given, or by its terrain."""
    return cover or bool(terrain and terrain.cover), bunker or bool(terrain and terrain.bunker)
