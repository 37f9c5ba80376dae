"""Questions about fire at infantry: direct, barrage and smoke."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from enfilade.chance import Dice
from enfilade.crossfire import fire, indirect
from enfilade.crossfire.forces import battery_in, leads_platoon, read_force
from enfilade.crossfire.hits import Attack
from enfilade.crossfire.indirect import Artillery
from enfilade.crossfire.rally import why_suppressed
from enfilade.crossfire.situational.vocabulary import SQUAD
from enfilade.crossfire.stands import MOST_STANDS, StandType
from enfilade.crossfire.terms import Face
from enfilade.inputs.errors import InputError, about, forbid
from enfilade.questions.crossfire import facts, situation
from enfilade.questions.crossfire.outcomes import outcomes_from, ruling_on, status_of
from enfilade.questions.crossfire.situation import (
    Acting,
    Aimed,
    allowed,
    ground_of,
    shelter_of,
    terrain_in,
)
from enfilade.questions.question import Outcome, ReadyRule, RollResult, asks, ruling
from enfilade.rulesets import Settings

FIRERS = ("stands", "vehicles", "weapons")


class Firer(NamedTuple):
    kind: StandType
    words: tuple[str, ...]
    """All that is known of it, for situational rules."""


class Fire(situation.Shooting, frozen=True, kw_only=True):
    """Direct fire by one stand or a firegroup."""

    command = "fire"
    title = "Direct fire"
    procedures = ("fire",)

    by: Annotated[
        Sequence[str], asks('Who fires, such as hmg or "3 rifle".', names=FIRERS, example="Rifle")
    ] = ()
    dice: Annotated[
        Sequence[facts.DiceText], asks("A firer's dice, such as 3, 2.5d6 or 3d6+1P.")
    ] = ()
    cover: facts.Cover = False
    bunker: facts.Bunker = False
    target_pinned: facts.TargetPinned = False
    target_suppressed: facts.TargetSuppressed = False
    hit_on: Annotated[Face | None, asks("The face that hits, if not the usual one.")] = None
    ambush: Annotated[
        bool, asks("Hidden firers react to an enemy entering their feature.", facts=("ambush",))
    ] = False
    point_blank: Annotated[
        bool, asks("They react to a charger who has reached them.", facts=("point_blank",))
    ] = False
    facing: situation.FaceShown = "front"
    range: situation.Range = None

    def set_up(self, rules: Settings) -> ReadyRule:
        with about("by"):
            firers = [firer for text in self.by for firer in firers_in(text, rules)]
        pools = [pool for dice in self.dice for pool in facts.pools_of(dice)]
        firers += [Firer(StandType(name="Firer", dice=pool), SQUAD) for pool in pools]
        if not firers:
            raise InputError(
                "say who fires, or give the dice.", ("by",), tip="Use --by rifle or --dice 3."
            )
        if len(firers) > MOST_STANDS:
            raise InputError(f"that makes {len(firers):,} firers, and the limit is {MOST_STANDS}.")
        with about("by"):
            fire.check_group([firer.kind for firer in firers])
        terrain = terrain_in(rules, self, "target_in")
        cover, bunker = shelter_of(terrain, self.cover, self.bunker)
        status = status_of(self.target_pinned, self.target_suppressed)
        aimed_at = self.aimed_at(
            rules, "infantry", terrain=ground_of(terrain, cover, bunker), status=status
        )
        known = replace(self.shot(self.ambush, self.point_blank), inches=self.range)
        known = known.given(self.facing, cover=cover or bunker)
        ground = ground_of(terrain_in(rules, self, "actor_in"))

        def attack_of(firer: Firer) -> Attack:
            actor = self.actor(rules, *firer.words, terrain=ground)
            return fire.aim(
                rules.fire,
                firer.kind,
                cover=cover,
                bunker=bunker,
                hit_on=self.hit_on,
                point_blank=self.point_blank,
                changes=allowed(rules.changes("fire", known.between(actor, aimed_at))),
            )

        target = aimed_at.status
        firing = fire.Firing(rules.fire, tuple(map(attack_of, firers)), target)
        return ReadyRule(
            firing.working,
            outcomes_from(target),
            lambda dice: ruling_on(firing.roll(dice)),
        )


def firers_in(text: str, rules: Settings) -> list[Firer]:
    """The firers in a list such as "2 rifle, hmg"."""
    firers = []
    for item in read_force(text, rules, MOST_STANDS):
        forbid(why_suppressed(item.status, item.kind))
        if not leads_platoon(item, rules):
            words = (item.kind, item.weapon, item.quality, item.status.name)
            firer = Firer(rules.firer(item.kind, item.catalogue), tuple(filter(None, words)))
            firers += [firer] * item.count
    return firers


class Barrage(Aimed, frozen=True, kw_only=True):
    """A barrage from a mortar or artillery."""

    command = "barrage"
    title = "Barrage"
    procedures = ("barrage",)

    by: Annotated[
        str | None, asks("The mortar or gun.", names=("artillery",), example="81mm mortar")
    ] = None
    dice: Annotated[facts.DiceText | None, asks("The barrage's dice, such as 4.")] = None
    cover: Annotated[bool, asks("The target has cover from indirect fire.")] = False
    bunker: facts.Bunker = False
    target_pinned: facts.TargetPinned = False
    target_suppressed: facts.TargetSuppressed = False

    def set_up(self, rules: Settings) -> ReadyRule:
        weapon, terrain = self._weapon(rules), terrain_in(rules, self, "target_in")
        cover = self.cover or bool(terrain and terrain.barrage_cover)
        _, bunker = shelter_of(terrain, self.cover, self.bunker)
        status = status_of(self.target_pinned, self.target_suppressed)
        aimed_at = self.aimed_at(
            rules, "infantry", terrain=ground_of(terrain, cover, bunker), status=status
        )
        known = self.circumstances().given(cover=cover or bunker)
        changes = rules.changes("barrage", known.between(self.actor(rules, weapon.name), aimed_at))
        target = aimed_at.status
        shelling = indirect.aim(
            rules.barrage,
            rules.fire,
            weapon,
            cover=cover,
            bunker=bunker,
            target=target,
            changes=allowed(changes),
        )
        return ReadyRule(
            shelling.working,
            outcomes_from(target),
            lambda dice: ruling_on(shelling.roll(dice)),
        )

    def _weapon(self, rules: Settings) -> Artillery:
        if self.by is None:
            if self.dice is None:
                raise InputError(
                    "name the weapon, or give the dice.", ("by",), tip="Use --by 81mm or --dice 4."
                )
            return Artillery(name="Barrage", dice=facts.pool_of(self.dice))
        with about("by"):
            weapon = rules.artillery[battery_in(self.by, rules)]
        if self.dice is None:
            return weapon
        return Artillery(name=weapon.name, dice=facts.pool_of(self.dice), eff=weapon.eff)


class Smoke(Acting, frozen=True, kw_only=True):
    """Whether smoke lands."""

    command = "smoke"
    title = "Smoke"
    procedures = ("smoke",)

    def set_up(self, rules: Settings) -> ReadyRule:
        smoke = indirect.smoke(rules.smoke, self.changes(rules, "smoke"))

        def rule(dice: Dice) -> RollResult:
            tried = smoke.roll(dice)
            return ruling("success" if tried.success else "failure", initiative=tried.initiative)

        outcomes = [Outcome("success", "Smoke lands"), Outcome("failure", "No smoke")]
        return ReadyRule(smoke.working, outcomes, rule)
