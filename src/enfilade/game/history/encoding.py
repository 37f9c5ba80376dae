"""Games as JSON. A piece is written as its id, and a spot as its point."""

from typing import Any, TypeVar

import msgspec

from enfilade.game.position.battle import Battle
from enfilade.game.position.pieces import Piece
from enfilade.inputs.typed import Notation
from enfilade.table.geometry import Point
from enfilade.table.spots import Spot

T = TypeVar("T")


def plain(value: object) -> Any:
    """An action, event, state or view as plain lists and dicts. A view's battle is its name."""
    return msgspec.to_builtins(value, enc_hook=_written, str_keys=True)


def _written(value: object) -> object:
    match value:
        case Piece():
            return value.id
        case Spot():
            return value.point
        case Battle():
            return value.scenario.name
        case Notation():
            return str(value)
    raise NotImplementedError


def restored(raw: object, kind: type[T], battle: Battle) -> T:
    """What `plain` made, with its pieces and spots found again."""

    def found(wanted: type, value: object) -> Piece | Spot:
        if wanted is Piece:
            if type(value) is not int or not 0 <= value < len(battle.pieces):
                raise ValueError("no such stand")
            return battle.pieces[value]
        return battle.spot(msgspec.convert(value, Point))

    return msgspec.convert(raw, kind, dec_hook=found, str_keys=True)


def alike(one: object, other: object) -> bool:
    """Whether two things are the same but for the last digits, in which platforms differ."""
    return one == other or _close(plain(one), plain(other))


def _close(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_close(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_close, one, other))
    if isinstance(one, float) and isinstance(other, float):
        return abs(one - other) < 1e-6
    return bool(one == other)
