"""Umpired games as versioned JSON, shown from their announcements and resumed from their notebook.

The plots are scrambled, so that nobody reads one by opening the file. No cipher could do more: the
umpire must read them with no PIN, so whoever has the file and this program can too.
"""

import base64
import zlib
from functools import lru_cache
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct

from enfilade.game.history.record import (
    LARGEST_RECORD,
    check_limits,
    damage_reported,
    rule_file_of,
    rules_in,
)
from enfilade.inputs.errors import InputError
from enfilade.inputs.formats import check_format
from enfilade.scenario.model import Scenario, Seat
from enfilade.umpire.encounter import Encounter
from enfilade.umpire.entries import Plot
from enfilade.umpire.game import Exchange, UmpiredGame
from enfilade.umpire.notebook import Notebook

T = TypeVar("T")

FORMAT = 1
_MARK = "Enfilade umpired game"


class _Contents(Struct, kw_only=True):
    scenario: Raw
    """It has secrets too, such as the mines that it places."""
    notebook: Notebook
    plots: dict[Seat, Plot]
    exchanges: list[Exchange]
    earlier: list[Notebook]
    seed: int


class _Record(Struct, kw_only=True):
    kind: str = ""
    format: int = FORMAT
    rules: Raw = Raw()
    scrambled: str = ""


def dumps(game: UmpiredGame) -> str:
    scenario, rules = _written(game.encounter)
    contents = _Contents(
        scenario=scenario,
        notebook=game.notebook,
        plots=game.plots,
        exchanges=game.exchanges,
        earlier=game.earlier,
        seed=game.seed,
    )
    record = _Record(kind=_MARK, rules=rules, scrambled=scrambled(contents))
    return msgspec.json.encode(record).decode()


@lru_cache(maxsize=8)
def _written(encounter: Encounter) -> tuple[Raw, Raw]:
    parts = encounter.scenario, rule_file_of(encounter.rules)
    scenario, rules = (Raw(msgspec.json.encode(each)) for each in parts)
    return scenario, rules


def loads(text: str) -> UmpiredGame:
    """The game that `dumps` wrote, ready to go on."""
    with damage_reported():
        record = msgspec.json.decode(text, type=_Record)
    if record.kind != _MARK:
        raise InputError("this is not an umpired game.")
    check_format({"format": record.format}, FORMAT)
    with damage_reported():
        contents = unscrambled(record.scrambled, _Contents)
        encounter = _encounter(bytes(contents.scenario), bytes(record.rules))
        stand_ids = {profile.id for profile in encounter.profiles}
        if any(each.stands.keys() != stand_ids for each in (contents.notebook, *contents.earlier)):
            raise ValueError("its stands are not its scenario's")
    return UmpiredGame(
        encounter,
        contents.notebook,
        contents.plots,
        contents.exchanges,
        contents.earlier,
        contents.seed,
    )


def scrambled(secrets: object) -> str:
    return base64.b64encode(zlib.compress(msgspec.json.encode(secrets), 1)).decode()


def unscrambled(text: str, kind: type[T]) -> T:
    try:
        plain = zlib.decompressobj().decompress(base64.b64decode(text), LARGEST_RECORD)
    except zlib.error as error:
        raise ValueError(error) from None
    return msgspec.json.decode(plain, type=kind)


@lru_cache(maxsize=8)
def _encounter(scenario: bytes, rules: bytes) -> Encounter:
    check_limits(decoded := msgspec.json.decode(scenario, type=Scenario))
    return Encounter(decoded, rules_in(rules).settings)
