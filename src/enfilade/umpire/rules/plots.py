"""Sealing a plot, correcting it, and opening both at the end."""

from msgspec.structs import replace

from enfilade.game.position.profiles import Profile, roll_call
from enfilade.inputs.errors import IllegalActionError, InputError
from enfilade.inputs.words import number_of
from enfilade.scenario.model import Seat
from enfilade.table.polygons import shared_area
from enfilade.umpire.encounter import Encounter, may_hide
from enfilade.umpire.entries import NameSpot, ObstacleKind, OpenPlots, Plot, SealPlot
from enfilade.umpire.locations import (
    MOST_SPOTS,
    Location,
    Where,
    enclosing,
    nearest_name,
    spot_named,
)
from enfilade.umpire.rules import initiative, reveals
from enfilade.umpire.umpiring import Umpiring


def given_plot(encounter: Encounter, seat: Seat) -> Plot:
    """What a mapped scenario has already placed, for its side to start from."""
    if not encounter.mapped:
        return Plot()
    locations = encounter.locations
    fixed = {
        profile.id: nearest_name(locations, profile.entry.at)
        for profile in encounter.roster[seat]
        if profile.entry.at and may_hide(profile)
    }
    mines = dict.fromkeys(each.where for each in encounter.drawn_minefields if each.owner == seat)
    return Plot({n: where for n, where in fixed.items() if locations[where].conceals}, tuple(mines))


def name_spot(umpiring: Umpiring, entry: NameSpot) -> None:
    if len(umpiring.notebook.spots) >= MOST_SPOTS:
        raise InputError(f"that is more than the limit of {MOST_SPOTS} named spots.")
    umpiring.notebook.spots += (spot_named(entry.name, umpiring.locations).key,)


def seal(umpiring: Umpiring, entry: SealPlot) -> None:
    notebook, seat, plot = umpiring.notebook, entry.seat, entry.plot
    if seat not in umpiring.encounter.plotters:
        raise IllegalActionError(f"the {seat} has nothing to hide in this game.")
    for where in plot.locations:
        umpiring.location(where)
    _check_stands(umpiring, seat, plot)
    if not notebook.initiative:  # After that, the figures on the table have the last word.
        check_fits_the_map(umpiring.encounter, plot)
    _check_objective(umpiring, seat, plot.objective)
    _check_obstacles(umpiring, "mines", plot.mines, umpiring.encounter.most_mines(seat))
    _check_obstacles(umpiring, "wire", plot.wire, umpiring.encounter.scenario.side(seat).spare_wire)
    if seat in notebook.sealed:
        _check_unchanged(umpiring, umpiring.plots[seat], plot)
        umpiring.say(
            "correction" if notebook.initiative else "plot", f"the {seat} changes the plot."
        )
    else:
        notebook.sealed += (seat,)
        umpiring.say("plot", f"the {seat} seals a plot.")
    umpiring.plots[seat] = _with_surroundings(umpiring, plot)
    if not notebook.initiative and len(notebook.sealed) == len(umpiring.encounter.plotters):
        initiative.begin(umpiring)
    if notebook.initiative:
        reveals.reveal_neighbours(umpiring)


def _check_stands(umpiring: Umpiring, seat: Seat, plot: Plot) -> None:
    for stand_id, where in plot.stands.items():
        profile, location = umpiring.profile(stand_id), umpiring.location(where)
        if profile.seat != seat or not may_hide(profile):
            raise IllegalActionError(f"the {seat} may not hide {umpiring.name(stand_id)}.")
        if not location.conceals:
            raise IllegalActionError(f"{location.name} gives no cover, so nobody can hide there.")


def check_fits_the_map(encounter: Encounter, plot: Plot) -> None:
    """Stands hide within their set-up zones, and no structure holds more than it can."""
    for where, location in encounter.locations.items() if encounter.mapped else ():
        there = [encounter.profiles[n] for n, at in plot.stands.items() if at == where]
        if outside := [each.id for each in there if not _may_start_in(encounter, each, location)]:
            who = roll_call(encounter.profiles, outside)
            raise IllegalActionError(f"{location.name} is outside the set-up zone of {who}.")
        if location.capacity and (count := sum(p.takes_room for p in there)) > location.capacity:
            raise IllegalActionError(
                f"{location.name} holds {location.capacity} squads or weapons, not {count}. "
                "Hide some of them elsewhere."
            )


def _may_start_in(encounter: Encounter, profile: Profile, location: Location) -> bool:
    """A stand may line a hedge from some way off, and the players throw for diced zones."""
    platoon = encounter.scenario.side(profile.seat).platoons[profile.platoon_id]
    if location.is_line or any(each.at for each in platoon.roster):
        return True
    zones = [
        *platoon.zones,
        *(outline for each in platoon.diced_zones for outline in each.outlines),
    ]
    return any(shared_area([location.outline], [zone]) > 0 for zone in zones)


def _check_objective(umpiring: Umpiring, seat: Seat, chosen: int | None) -> None:
    secret = umpiring.encounter.scenario.victory.secret_objective(seat)
    if chosen not in (range(len(secret.parts)) if secret else [None]):
        raise InputError("choose one of your secret objectives.")
    if umpiring.notebook.initiative and chosen != umpiring.plots[seat].objective:
        raise IllegalActionError("a secret objective cannot be changed once the game has begun.")


def _check_obstacles(
    umpiring: Umpiring, kind: ObstacleKind, plotted: tuple[Where, ...], most: int
) -> None:
    if len(set(plotted)) < len(plotted):
        raise InputError(f"plot {kind} only once in each place.")
    if len(plotted) > most:
        allowed = number_of(most, "section")
        raise IllegalActionError(f"you have {allowed} of {kind}, not {len(plotted)}.")


def _check_unchanged(umpiring: Umpiring, before: Plot, plot: Plot) -> None:
    """What has been put on the table is past correcting, but by taking back its entry."""
    for stand_id, where in before.stands.items():
        if umpiring.note(stand_id).shown and plot.stands.get(stand_id) != where:
            raise IllegalActionError(f"{umpiring.name(stand_id)} has been revealed, so it stays.")
    for each in umpiring.notebook.obstacles:
        if each.where in getattr(before, each.kind) and each.where not in getattr(plot, each.kind):
            at = umpiring.location(each.where).name
            raise IllegalActionError(f"what has been found at {at} stays there.")


def _with_surroundings(umpiring: Umpiring, plot: Plot) -> Plot:
    locations = umpiring.locations
    around = {where: enclosing(locations, locations[where]) for where in {*plot.stands.values()}}
    stands = dict(sorted(plot.stands.items()))
    against = {n: plot.against.get(n) or around[where] for n, where in stands.items()}
    return replace(plot, stands=stands, against={n: each for n, each in against.items() if each})


def open_plots(umpiring: Umpiring, entry: OpenPlots) -> None:
    if not umpiring.notebook.ended:
        raise IllegalActionError("the plots stay sealed until the game is over.")
    umpiring.notebook.opened = True
    if umpiring.plots:
        umpiring.say("plot", "the plots are opened.")
