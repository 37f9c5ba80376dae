"""The part of a scene that is for a player with figures: what to move, and what to throw."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from enfilade.game import Stand, View, events
from enfilade.game import actions as do
from enfilade.game.history.real_dice import NextThrow, RealDice
from enfilade.game.rules.moves import why_cannot_set_off
from enfilade.inputs.words import number_of, sentence
from enfilade.table.geometry import Point
from enfilade.web.games.hosting.knowledge import Knowledge
from enfilade.web.games.hosting.real_table import Dispute, RealTable, only_hits_matter
from enfilade.web.games.showing.instructions import in_or_at, instructions, where
from enfilade.web.games.showing.journal import Journal

_MOST_AT_ONCE = 4
"""The computer waits for the figures to catch up once it has given this many instructions."""


class WantedThrow(Struct, frozen=True):
    title: str
    """What it decides."""
    purpose: str
    count: int
    sides: int
    by_hits: bool
    """Its number of hits may be sent in place of its faces."""
    working: tuple[str, ...]
    earlier: events.Rolls
    disputes: list[str]
    """What the real table may say against the shot. Send back the position of one."""
    shots: list[tuple[Point, Point]]
    """From each firer to the target."""
    mover: int | None
    """The target, if it is fired on as it moves. The board has it where it last stopped."""


class TableScene(Struct, frozen=True):
    dice: RealDice
    instructions: list[str]
    """What to do to the figures."""
    waits: bool
    """The computer goes on when it is told that they have been carried out."""
    throw: WantedThrow | None
    platoons: dict[int, str]
    """Those of the seat's platoons that could move."""


def view_at_throw(known: Knowledge) -> View:
    """With the enemies who show themselves on the way to any throw that is asked for."""
    view, table = known.view, known.real_table
    if not (table and table.throw and (battle := table.battle)):
        return view
    revealed = {
        each.stand: Stand(
            battle.profiles[each.stand], battle.spot(each.at), each.facing, status=each.status
        )
        for each in table.throw.before
        if isinstance(each, events.Revealed) and battle.profiles[each.stand].seat != view.seat
    }
    return replace(view, battle=battle, enemy={**revealed, **view.enemy})


def table_scene(known: Knowledge) -> TableScene | None:
    if not (table := known.real_table):
        return None
    view, throw = view_at_throw(known), table.throw
    log = [*known.log, *throw.before] if throw else known.log
    told = instructions(view, log, table.carried_out) if known.bot else []
    its_turn = view.deciding == view.phasing != view.seat and not throw
    movers = (stand.profile for stand in view.own.values() if not why_cannot_set_off(view, stand))
    return TableScene(
        table.dice,
        told,
        its_turn and len(told) >= _MOST_AT_ONCE,
        _wanted(view, throw, table) if throw else None,
        {profile.platoon_id: profile.platoon.name for profile in movers},
    )


def _wanted(view: View, wanted: NextThrow, table: RealTable) -> WantedThrow:
    journal, throw = Journal(view.battle, view.seat), wanted.throw
    assert wanted.event
    dice = (
        number_of(throw.count, "die", "dice")
        if throw.sides == 6
        else f"{throw.count}d{throw.sides}"
    )
    title = journal.foretell(wanted.event) or wanted.purpose
    if table.fired_on_at:
        title += f" {in_or_at(where(view.battle, [table.fired_on_at]))}"
    return WantedThrow(
        sentence(title),
        f"{wanted.purpose}: {dice}",
        throw.count,
        throw.sides,
        throw.count > 1 and only_hits_matter(view.battle, wanted),
        journal.working(wanted.event),
        wanted.earlier,
        [_label(view, each, table.disputes[0]) for each in table.disputes],
        list(_shots(view, wanted, table.fired_on_at)),
        getattr(wanted.event, "target", None) if table.fired_on_at else None,
    )


def _shots(
    view: View, wanted: NextThrow, fired_on_at: Point | None
) -> Iterator[tuple[Point, Point]]:
    if not isinstance(shot := wanted.event, events.Fired):
        return
    at = {each.id: each.spot.point for each in (*view.own.values(), *view.enemy.values())}
    if target := fired_on_at or at.get(shot.target):
        yield from ((at[firer], target) for firer in shot.stands if firer in at)


def _label(view: View, dispute: Dispute, whole: Dispute) -> str:
    if isinstance(dispute, do.SetCover):
        return "It has cover" if dispute.cover else "It has no cover"
    if dispute is whole:
        return "No sight"
    return f"No sight for {view.battle.profiles[dispute.stands[0]].short_name}"
