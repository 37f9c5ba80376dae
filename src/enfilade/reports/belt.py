"""A breach drawn in plain text: the belt with its lanes, and the units."""

from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase

from enfilade.battlefront.units import EQUIPMENT_NAMES
from enfilade.breach.state import Lane, State, Status, Unit
from enfilade.breach.worksite import Worksite
from enfilade.inputs.words import number_of

_CELL = 3
_MARGIN = 7
_LETTERS = ascii_lowercase + ascii_uppercase
_SPANS = {"fascine": "F", "sbg": "S", "ark": "A"}
_GROUND = {"woods": "T", "orchard": "t"}
_KEY = {
    ".": "clear ground",
    "*": "mines",
    ":": "mines rushed by engineers",
    "=": "cleared lane",
    "V": "ditch",
    "v": "troop breach",
    "u": "shallow ditch",
    "F": "fascine",
    "S": "SBG",
    "A": "ARK",
    "X": "wreck",
    "~": "boggy",
    "T": "woods",
    "t": "orchard",
}


def draw(site: Worksite, state: State, width: int = 80) -> str:
    """The belt from the attacker's side, in as many bands as the width needs, with its key.

    A unit's letter is under the last inch that it crossed.
    """
    across = max((width - _MARGIN) // _CELL, 4)
    ground = {n: _ground(site, n) for n in range(1, site.belt.depth + 1)}
    lanes = [{n: _sign(site, lane, n) for n in ground} for lane in state.lanes]
    lines = []
    for first in range(0, site.belt.depth + 1, across):
        band = range(first, min(first + across, site.belt.depth + 1))
        lines.append(_row("Inch", {n: str(n) for n in band}, band))
        if any(ground.get(n) for n in band):
            lines.append(_row("Ground", ground, band))
        for number, signs in enumerate(lanes, 1):
            lines.append(_row(f"Lane {number}", signs, band))
            lines += _unit_rows(state, number, band)
        lines.append("")
    used = {sign for signs in (ground, *lanes) for each in signs.values() for sign in each}
    key = "   ".join(f"{sign} {meaning}" for sign, meaning in _KEY.items() if sign in used)
    return "\n".join([*lines, key])


def roster(site: Worksite, state: State) -> str:
    """A line for each unit: its letter, name and condition."""
    longest = max(map(len, site.names))
    return "\n".join(
        f"{_LETTERS[unit_id]}  {name:{longest}}  {', '.join(_condition(site, unit_id, unit))}"
        for unit_id, (name, unit) in enumerate(zip(site.names, state.units, strict=True))
    )


def _row(label: str, cells: dict[int, str], band: range) -> str:
    return (
        f"{label:{_MARGIN - 1}}" + "".join(f"{cells.get(n, ''):>{_CELL}}" for n in band)
    ).rstrip()


def _unit_rows(state: State, lane: int, band: range) -> Iterator[str]:
    letters: dict[int, str] = {}
    for unit_id, unit in enumerate(state.units):
        if unit.lane == lane and unit.at in band and unit.status is not Status.OUT:
            letters[unit.at] = letters.get(unit.at, "") + _LETTERS[unit_id]
    for start in range(0, max(map(len, letters.values()), default=0), _CELL - 1):
        yield _row("", {at: each[start : start + _CELL - 1] for at, each in letters.items()}, band)


def _ground(site: Worksite, number: int) -> str:
    inch = site.belt[number]
    return _GROUND.get(inch.terrain, "") + "~" * inch.boggy


def _sign(site: Worksite, lane: Lane, number: int) -> str:
    inch, gap = site.belt[number], lane.gap(number)
    if not inch.mined and not inch.ditch:
        return "."
    if inch.mined:
        sign = "=" if number in lane.cleared else ":" if number in lane.trodden else "*"
    elif gap.span:
        sign = _SPANS[gap.span]
    elif gap.serves(site.rules.breaches, "tracked"):
        sign = "u"
    else:
        sign = "v" * min(gap.dug, _CELL - 1) or "V"
    return sign[-1] + "X" if number in lane.wrecks else sign


def _condition(site: Worksite, unit_id: int, unit: Unit) -> Iterator[str]:
    if unit.status is Status.OUT:
        yield unit.status.value
        return
    yield f"at {unit.at}" + (f" in lane {unit.lane}" if len(site.lanes) > 1 else "")
    if unit.status is not Status.READY:
        yield unit.status.value
    if unit.status is not Status.EMPLACED:
        yield f"{number_of(unit.actions_left, 'action')} left"
    if unit.loaded and (load := site.profiles[unit_id].kind.carries) and load != "ark":
        yield f"carries its {EQUIPMENT_NAMES[load]}"
    if unit.flailed or unit.flailed_last_turn:
        yield "no defensive fire to its front"
