"""Fire, close combat and rallies. None need be entered, but the umpire will rule on any."""

from functools import partial

from msgspec.structs import replace

from enfilade.chance import Dice
from enfilade.crossfire import antitank, bogging, close_combat, fire, rally, reactive
from enfilade.crossfire.antitank.armoury import Sighting
from enfilade.crossfire.bogging import Bogged, Footing
from enfilade.crossfire.hits import Attack, working_of
from enfilade.crossfire.one_die import Tried
from enfilade.crossfire.reactive import Volley
from enfilade.crossfire.situational.changes import merged
from enfilade.crossfire.situational.facts import Circumstances, holding
from enfilade.crossfire.stands import StandFacts
from enfilade.crossfire.terms import KILLED, SUPPRESSED, Result, Status
from enfilade.crossfire.working import Working
from enfilade.game.events import Rolls
from enfilade.game.position.profiles import Profile
from enfilade.game.rules.giveaways import faces_of
from enfilade.inputs.errors import IllegalActionError, forbid
from enfilade.inputs.words import either
from enfilade.scenario.model import OTHER
from enfilade.umpire.entries import CloseIn, Shoot, TryRally
from enfilade.umpire.rules import reveals
from enfilade.umpire.rules.hazards import footing_label
from enfilade.umpire.throws import EFFECTS, ReadyThrow, effect_on, either_label
from enfilade.umpire.umpiring import Umpiring

_RALLIES = {True: "Rallies", False: "Fails to rally"}


class _Shot:
    """The facts of a `Shoot`, and what its two kinds have in common."""

    def __init__(self, umpiring: Umpiring, entry: Shoot) -> None:
        self.umpiring, self.entry, seat = umpiring, entry, umpiring.profile(entry.stands[0]).seat
        self.firers = umpiring.group(entry.stands, seat)
        self.target = umpiring.present(entry.target, OTHER[seat])
        self.reactive = seat != umpiring.notebook.phasing
        self.before = umpiring.note(entry.target).status
        self.title = f"{'Reactive fire' if self.reactive else 'Fire'} at {self.target.name}"
        fire.check_group([firer.kind for firer in self.firers])
        for firer in self.firers:
            forbid(rally.why_suppressed(umpiring.note(firer.id).status, firer.name))
            if self.reactive and umpiring.note(firer.id).no_fire:
                raise IllegalActionError(f"{firer.name} is NO FIRE.")

    def facts(self, firer: Profile) -> Circumstances:
        entry, ambush = self.entry, self.reactive and self.entry.ambush
        holds = holding(
            cover=entry.shelter != "open", reactive=self.reactive, ambush=ambush, hidden=ambush
        )
        who, whom = map(self.umpiring.participant, (firer.id, entry.target))
        return Circumstances(who, whom, holds, entry.inches)

    def attacks(self) -> tuple[Attack, ...]:
        umpiring, shelter, attacks = self.umpiring, self.entry.shelter, []
        for firer in self.firers:
            forbid(fire.why_no_dice(firer.kind, firer.name))
            attack = fire.aim(
                umpiring.rules.fire,
                firer.kind,
                cover=shelter == "cover",
                bunker=shelter == "bunker",
                changes=umpiring.changes_in("fire", self.facts(firer)),
            )
            attacks.append(replace(attack, firer=firer.name))
        return tuple(attacks)

    def at_vehicle(self) -> antitank.Shot:
        (firer, *others), entry, rules = self.firers, self.entry, self.umpiring.rules
        if others or not firer.weapon:
            raise IllegalActionError("a vehicle is fired at by one anti-tank weapon at a time.")
        sighting = Sighting(
            weapon=firer.weapon,
            carrier=firer.vehicle,
            target=self.target.vehicle,
            facing=entry.facing,
            inches=entry.inches,
            cover=entry.shelter != "open",
            bogged=self.umpiring.note(entry.target).stuck is not None,
            status=self.before,
            changes=self.umpiring.changes_in("anti-tank", self.facts(firer).given(entry.facing)),
        )
        return antitank.aim(rules.anti_tank, rules.fire, sighting)

    def strike(self, status: Status, rolls: Rolls, working: Working) -> None:
        umpiring, target, seat = self.umpiring, self.target.id, self.firers[0].seat
        for firer, faces in zip(self.firers, faces_of(self.firers, rolls), strict=True):
            reveals.open_fire(umpiring, firer.id, faces)
        seen = [firer.id for firer in self.firers if firer.id not in umpiring.hiding(seat)]
        who = f"by {umpiring.name(*seen)}" if seen else "from hiding"
        kind = "reactive fire" if self.reactive else "fire"
        if len(seen) < len(self.firers):  # The dice would say who fired.
            rolls, working = tuple(replace(roll, purpose="Fire") for roll in rolls), ()
        result = effect_on(self.before, status)
        text = f"{kind} {who} at {umpiring.name(target)}: {result.lower()}."
        details = {"status": status, "result": result, "rolls": rolls, "working": working}
        umpiring.say("fire", text, stand=target, from_hiding=not seen, **details)
        umpiring.suffer(target, max(status, self.before), kind)


def shoot(umpiring: Umpiring, entry: Shoot) -> ReadyThrow[Result] | ReadyThrow[Volley]:
    shot = _Shot(umpiring, entry)
    return _reactive_fire(shot) if shot.reactive else _direct_fire(shot)


def _direct_fire(shot: _Shot) -> ReadyThrow[Result]:
    umpiring, vehicle = shot.umpiring, shot.target.vehicle
    aimed = (
        shot.at_vehicle()
        if vehicle
        else fire.Firing(umpiring.rules.fire, shot.attacks(), shot.before)
    )

    def label(result: Result) -> str:
        in_vain = result.status <= shot.before and result.keeps_initiative
        return effect_on(shot.before, result.status) + ", initiative kept" * in_vain

    def then(result: Result, rolls: Rolls) -> None:
        umpiring.halt_in_mines()
        shot.strike(result.status, rolls, aimed.working)
        umpiring.risked(result.initiative)

    return ReadyThrow(shot.title, aimed.working, aimed.roll, label, then)


def _reactive_fire(shot: _Shot) -> ReadyThrow[Volley]:
    umpiring, rules = shot.umpiring, shot.umpiring.rules
    aimed = shot.at_vehicle() if shot.target.vehicle else None
    attacks = () if aimed else shot.attacks()
    working = aimed.working if aimed else working_of(attacks)

    def rule(dice: Dice) -> Volley:
        if not aimed:
            return reactive.volley(dice, rules.reactive, rules.fire, attacks)
        status = aimed.roll(dice).status
        return Volley(status, (not status,))

    def missers(volley: Volley) -> list[Profile]:
        return [firer for firer, miss in zip(shot.firers, volley.missed, strict=True) if miss]

    def label(volley: Volley) -> str:
        some = [firer.name for firer in missers(volley)] if volley.effect else []
        return EFFECTS[volley.effect] + (f", missed by {either(some, 'and')}" if some else "")

    def then(volley: Volley, rolls: Rolls) -> None:
        shot.strike(volley.effect, rolls, working)
        for firer in missers(volley):
            umpiring.put(firer.id, no_fire=True)
        umpiring.risked(reactive.initiative_after(volley.effect))

    return ReadyThrow(shot.title, working, rule, label, then)


def close_in(umpiring: Umpiring, entry: CloseIn) -> ReadyThrow[Tried]:
    rules, seat = umpiring.rules.close_combat, umpiring.notebook.phasing
    if not entry.defenders:
        raise IllegalActionError("choose the stands that are charged.")
    sides = umpiring.group(entry.stands, seat), umpiring.group(entry.defenders, OTHER[seat])
    chargers, defenders = ([_fighter(umpiring, profile) for profile in side] for side in sides)
    forbid(close_combat.why_no_charge(rules, [each.kind for each in chargers]))
    surprise = rules.surprise + umpiring.encounter.scenario.side(OTHER[seat]).surprise
    changes = merged(
        umpiring.changes("close-combat", charger, defender)
        for charger in entry.stands
        for defender in entry.defenders
    )
    fight = close_combat.fight(
        rules, chargers, defenders, structure=entry.structure, surprise=surprise * entry.surprised
    ).under(changes)
    label = either_label("Chargers win", "Chargers lose")

    def then(tried: Tried, rolls: Rolls) -> None:
        umpiring.halt_in_mines()
        reveals.reveal(umpiring, (*entry.stands, *entry.defenders))
        text = f"the {seat} {'wins' if tried.success else 'loses'} a close combat."
        winner = seat if tried.success else OTHER[seat]
        umpiring.say("close combat", text, seat=winner, rolls=rolls, working=fight.working)
        for loser in entry.defenders if tried.success else entry.stands:
            umpiring.suffer(loser, KILLED, "close combat")
        umpiring.risked(tried.initiative)

    return ReadyThrow("Close combat", fight.working, fight.roll, label, then)


def _fighter(umpiring: Umpiring, profile: Profile) -> StandFacts:
    rating = profile.entry.close_combat if profile.kind.commands else None
    return StandFacts(profile.kind, profile.entry.quality, umpiring.note(profile.id).status, rating)


def recover(umpiring: Umpiring, entry: TryRally) -> ReadyThrow[Result] | ReadyThrow[Bogged]:
    profile = umpiring.present(entry.stand, umpiring.notebook.phasing)
    note = umpiring.note(entry.stand)
    if note.stuck is Footing.BOGGED and not note.status:
        return _unbog(umpiring, entry.stand)
    rules, name = umpiring.rules.rally, umpiring.name(entry.stand)
    helper = None if entry.commander is None else _helper(umpiring, profile, entry.commander)
    rating = helper.entry.rally if helper else 0
    if profile.kind.commands:
        rating = rally.rating_used(rules, rating, profile.entry.rally)
    changes = umpiring.changes("rally", entry.stand, unseen=entry.unseen)
    commissar = bool(helper and helper.kind.commissar)
    attempt = rally.attempt(rules, note.status, profile.entry.quality, rating, changes, commissar)

    def label(result: Result) -> str:
        worse = result.status > note.status
        return f"Is {result.status.name.lower()}" if worse else _RALLIES[not result.status]

    def then(result: Result, rolls: Rolls) -> None:
        umpiring.halt_in_mines()
        reveals.reveal(umpiring, [entry.stand, helper.id] if helper else [entry.stand])
        details = {"status": result.status, "rolls": rolls, "working": attempt.working}
        umpiring.say("rally", f"{name} {label(result).lower()}.", stand=entry.stand, **details)
        umpiring.suffer(entry.stand, result.status, "a commissar")
        umpiring.risked(result.initiative)

    return ReadyThrow(f"Rallying {name}", attempt.working, attempt.roll, label, then)


def _helper(umpiring: Umpiring, profile: Profile, commander: int) -> Profile:
    helper = umpiring.present(commander)
    if commander not in profile.superiors or umpiring.note(commander).status is SUPPRESSED:
        raise IllegalActionError(f"only its own unsuppressed commander can help {profile.name}.")
    return helper


def _unbog(umpiring: Umpiring, stand_id: int) -> ReadyThrow[Bogged]:
    rules, changes = umpiring.rules.bogging, umpiring.changes("unbog", stand_id)
    name, working = umpiring.name(stand_id), bogging.unbog_working(rules, changes)

    def then(test: Bogged, rolls: Rolls) -> None:
        umpiring.halt_in_mines()
        umpiring.put(stand_id, stuck=None if test.footing is Footing.FREE else test.footing)
        text = f"{name} tries to get out, and is {test.footing.value}."
        umpiring.say("bogging", text, stand=stand_id, rolls=rolls, working=working)
        umpiring.risked(test.initiative)

    rule = partial(bogging.unbog, rules=rules, changes=changes)
    return ReadyThrow(f"{name} tries to get free", working, rule, footing_label, then)
