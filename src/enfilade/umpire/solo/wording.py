"""The computer's orders in words, and the news as a solo player wants it: short, and once."""

from collections.abc import Iterable

from msgspec.structs import replace

from enfilade.chance import RandomDice
from enfilade.inputs.words import either, number_of, sentence
from enfilade.umpire import entries as told
from enfilade.umpire.notebook import Announcement, Awaited
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER, SoloTable


def order_for(table: SoloTable, entry: Awaited) -> str | None:
    """Such as "Enemy HMG in woods 16 fires at your Rifle 2 in field 9: 3 dice"."""

    def who(*stand_ids: int) -> str:
        yours = "your " if table.profiles[stand_ids[0]].seat == PLAYER else "enemy "
        return (
            f"{yours}{table.roll_call(stand_ids)} {table.sketch.within(table.place(stand_ids[0]))}"
        )

    match entry:
        case told.Shoot(stands, target, ambush=ambush):
            verb = ("ambush", "ambushes") if ambush else ("fire at", "fires at")
            words, firers = f"{who(*stands)} {verb[len(stands) == 1]} {who(target)}", len(stands)
        case told.CallBarrage(caller, int(target)) if weapon := table.profiles[caller].artillery:
            words, firers = f"{weapon.name} fire falls on {who(target)}", 1
        case told.CloseIn(stands, defenders):
            return sentence(f"close combat: {table.roll_call(stands)} against {who(*defenders)}.")
        case _:
            return None
    table.game.throw_for(entry).rule(dice := RandomDice(0))
    counts = [each.throw.count for each in dice.thrown[:firers]] or [0]
    if len(set(counts)) > 1:
        return sentence(f"{words}: {either(map(str, counts), 'and')} dice.")
    return sentence(f"{words}: {number_of(counts[0], 'die', 'dice')}{' each' * (firers > 1)}.")


def condensed(table: SoloTable, said: Iterable[Announcement]) -> list[Announcement]:
    """An order and its result make one line. One that awaits its dice is left out."""
    found: list[Announcement] = []
    order = None
    for each in filter(_is_news, said):
        if each.topic == "nothing" and table.shown(COMPUTER, each.where):
            continue  # Nothing is hidden there only because its holders have just shown themselves.
        if each.topic == "order":
            order = each
        elif order and each.topic in ("fire", "close combat"):
            found.append(replace(each, text=f"{order.text} {_result(each)}"))
            order = None
        elif not (order and each.topic == "mission"):
            found.append(replace(each, text=_reworded(table, each)))
    return found


def _is_news(said: Announcement) -> bool:
    """The screen shows the clock and the objectives."""
    return not said.routine and said.topic not in ("plot", "clock", "objective")


def _result(said: Announcement) -> str:
    if said.seat:
        return "You win." if said.seat == PLAYER else "You lose."
    return f"{said.result}." if said.result else said.text


def _reworded(table: SoloTable, said: Announcement) -> str:
    name = table.game.encounter.name
    match said:
        case Announcement("initiative", seat=str(seat)):
            return "Your initiative." if seat == PLAYER else "The enemy’s initiative."
        case Announcement("fire", stand=int(target), from_hiding=False) if said.result:
            return sentence(f"{name(target)}: {said.result.lower()}.")
        case Announcement("loss", stand=int(lost)):
            return f"Remove {name(lost)}."
        case Announcement("reveal", where=str(where)):
            return f"Place {table.sketch.within(where)}: {table.roll_call(said.stands)}."
    return said.text
