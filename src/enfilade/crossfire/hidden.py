"""Hidden troops: what reveals them, and recon by fire."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from enfilade.chance import Dice, Hits
from enfilade.crossfire.command import MustSee
from enfilade.crossfire.initiative import kept, lost
from enfilade.crossfire.one_die import Tried
from enfilade.crossfire.pool import Pool
from enfilade.crossfire.situational.changes import NO_CHANGES, Changes, merged
from enfilade.crossfire.stands import StandType
from enfilade.crossfire.terms import Face
from enfilade.crossfire.working import Working, need_text
from enfilade.inputs.words import dice_text

Hiding = Mapping[int, Hashable]
"""One side's hidden stands, by their ids, each with the feature that it is inside, or None."""


class HiddenRules(Struct, frozen=True):
    """Hidden troops."""

    recon_on: Annotated[Face, Meta(description="Recon by fire succeeds on this or more.")]
    calling_fire_reveals: Annotated[
        bool, Meta(description="An observer gives himself away by calling a fire mission.")
    ]
    revealed_together: Annotated[
        bool, Meta(description="A stand that fires or moves gives away all in its feature.")
    ]
    entering_starts_fight: Annotated[
        bool, Meta(description="A squad that walks into a building with a hidden enemy fights him.")
    ]
    revealed_on: Annotated[
        Face | None,
        Meta(description="Firing reveals a stand only if one of its dice shows this or less."),
    ] = None


def gives_away(rules: HiddenRules, faces: Iterable[int]) -> bool:
    """Whether a hidden stand is revealed by firing these dice."""
    return rules.revealed_on is None or any(face <= rules.revealed_on for face in faces)


def shown_with(rules: HiddenRules, feature: Hashable, friends: Hiding) -> list[int]:
    """The stands that a friend gives away, by firing or moving from a feature."""
    return found_in(feature, friends) if rules.revealed_together else []


def shows_leader(rules: HiddenRules, must_see: MustSee) -> bool:
    """Whether a mover gives away its hidden platoon commander, by having to see him."""
    return must_see.at_start and rules.revealed_together


def shown_by_calling(rules: HiddenRules, caller: StandType) -> bool:
    """Whether a fire mission gives away the stand that calls it."""
    return caller.mortar or rules.calling_fire_reveals


def found_in(feature: Hashable, enemies: Hiding) -> list[int]:
    """The stands that an enemy reveals by entering a feature."""
    return [each for each, inside in enemies.items() if inside is not None and inside == feature]


def found_by_recon(feature: Hashable, everyone: Mapping[int, Collection[Hashable]]) -> list[int]:
    """The stands that a recon by fire exposes, given all the features that each is in or against.

    The firer's own side is exposed too, so that nobody need search the feature again.
    """
    return [each for each, features in everyone.items() if feature in features]


class ReconAttempt(Struct, frozen=True):
    """Recon by fire: one die for each firer, and any success exposes the feature."""

    firers: int
    need: int
    changes: Changes = NO_CHANGES
    own_needs: tuple[int, ...] = ()
    """Each firer's number, where a rule changes it for only some of them."""

    @property
    def throw(self) -> Hits:
        throw = self.changes.hits(Pool(self.firers), 0, self.need)
        shared = self.changes.need(self.need)
        pairs = zip(throw.needs, chain(self.own_needs, repeat(shared)), strict=False)
        return replace(throw, needs=tuple([max(need + own - shared, 1) for need, own in pairs]))

    @property
    def working(self) -> Working:
        dice = dice_text(self.firers)
        parts = [dice, "one for each firer", *self.changes.told("dice", "modifier")]
        needs = self.throw.needs
        if len(set(self.own_needs)) > 1:
            parts.append(f"and any succeeds that reaches its own of {', '.join(map(str, needs))}")
        else:
            parts.append(
                f"and any {need_text(needs[0])} succeeds" if needs else "so no dice are left"
            )
        return (self.changes.with_remarks(", ".join(parts)),)

    def roll(self, dice: Dice) -> Tried:
        throw = self.throw
        purpose = f"Recon by fire, needing a {min(throw.needs, default=self.need)}"
        success = self.changes.throw_hits(dice, purpose, throw, bool)
        usual = kept("the recon by fire succeeded") if success else lost("the recon by fire failed")
        return Tried(success, self.changes.initiative(usual, success))


def recon(rules: HiddenRules, firers: int, changes: Changes = NO_CHANGES) -> ReconAttempt:
    return ReconAttempt(firers, rules.recon_on, changes)


def recon_by(rules: HiddenRules, firers: Sequence[Changes]) -> ReconAttempt:
    """By a group, given the changes for each of its stands."""
    needs = tuple([each.need(rules.recon_on) for each in firers])
    return ReconAttempt(len(firers), rules.recon_on, merged(firers), needs)
