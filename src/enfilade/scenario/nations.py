"""Each nation's command class, commanders and rifle company, as nations.toml gives them."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from enfilade.inputs.errors import Key, dotted
from enfilade.inputs.files import parse_toml, read_text
from enfilade.inputs.names import CatalogueEntry, by_every_name
from enfilade.inputs.typed import read
from enfilade.rulebook.origins import origins_in
from enfilade.scenario import schema
from enfilade.scenario.model import Command

FIRST_COMPANY = "A Company"


class Rating(Struct, frozen=True):
    rally: int
    close_combat: int


class Nation(CatalogueEntry, frozen=True, kw_only=True):
    command: Command
    reckless: bool = False
    crews_charge: bool = False
    surprise: int = 0
    pc: Rating | None = None
    cc: Rating | None = None
    """Battalion commanders are rated as company commanders."""
    company: tuple[schema.PlatoonSpec, ...] = ()


class Usual(Struct, frozen=True):
    pc: Rating
    cc: Rating


class Templates(Struct, frozen=True):
    observer_weapon: str
    mortar_weapon: str
    missions: dict[str, int]
    other_missions: int
    nations: dict[str, Nation]
    usual: Usual
    origins: dict[str, str]

    def missions_of(self, weapon: str) -> int:
        return self.missions.get(weapon, self.other_missions)

    def unconfirmed(self, used: set[Key]) -> list[str]:
        """Those of the keys whose figures are not published ones."""
        origins = origins_in(self.origins)
        found = {dotted(key): origins.of(key) for key in used}
        return sorted(key for key, origin in found.items() if not (origin and origin.confirmed))


@cache
def templates() -> Templates:
    return read(parse_toml(read_text(Path(__file__).with_name("nations.toml"))), Templates)


def nation_names() -> list[str]:
    return list(by_every_name(templates().nations))


def companies_of(nation: Nation, count: int) -> Iterator[schema.PlatoonSpec]:
    """The platoons of so many of a nation's companies, each named after its own if need be."""
    for letter in ascii_uppercase[:count]:
        for platoon in nation.company:
            name = platoon.name if count == 1 else f"{letter}/{platoon.name}"
            yield replace(platoon, name=name, company=f"{letter} Company")
