"""Raises the stands, guns and vehicles of a scenario's lists, with their nation's ratings."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from enfilade.crossfire.forces import Item, ItemReader, artillery_named, ratings_of, read_force
from enfilade.crossfire.indirect import why_no_smoke
from enfilade.crossfire.rules import CrossfireRules
from enfilade.crossfire.terms import Quality
from enfilade.inputs.errors import InputError, Key, about, forbid
from enfilade.scenario import schema
from enfilade.scenario.model import RosterEntry
from enfilade.scenario.nations import Nation, templates
from enfilade.scenario.outlines import Surveyor, refuse

T = TypeVar("T")


class RosterBuilder:
    """Raises one side's stands. `used` gathers the keys of the template figures that they take."""

    def __init__(self, nation: Nation, rules: CrossfireRules, surveyor: Surveyor) -> None:
        self._nation, self._rules, self._surveyor = nation, rules, surveyor
        self._reader = ItemReader(rules)
        self._raised = 0
        self.used: set[Key] = set()

    def groups(self, roster: schema.Roster, quality: Quality) -> list[list[RosterEntry]]:
        """The stands of a list: first those in no platoon, and then each platoon's.

        A list with only one platoon is one group, to which the rest are attached.
        """
        raised: list[tuple[tuple[int, int] | None, list[RosterEntry]]] = []
        for position, written in enumerate(roster, 1):
            if isinstance(written, str):
                for item in read_force(written, self._rules, schema.MOST_STANDS):
                    platoon = (position, item.platoon) if item.platoon else None
                    raised.append((platoon, self._entries(item, quality)))
            else:
                with about(position):
                    raised.append((None, self._detailed(written, quality)))
        platoons = dict.fromkeys(platoon for platoon, _ in raised if platoon)
        if len(platoons) < 2:
            return [[entry for _, entries in raised for entry in entries]]
        return [
            [entry for platoon, entries in raised if platoon == wanted for entry in entries]
            for wanted in (None, *platoons)
        ]

    def _detailed(self, spec: schema.StandSpec, quality: Quality) -> list[RosterEntry]:
        if spec.count > 1:
            refuse(spec, "at name", "this is for one stand, and there are several.")
        with about("at"):
            at = None if spec.at is None else self._surveyor.point(spec.at)
        with about("kind"):
            item = self._reader.read(spec.kind)
        stand = self._reader.stand(item)
        if not (stand and stand.commands):
            refuse(spec, "rally close_combat", "only a commander has ratings.")
        if not (stand and (stand.observer or stand.mortar)):
            refuse(
                spec, "missions smoke_missions", "only an observer or a mortar has fire missions."
            )
        if spec.weapon is not None:
            with about("weapon"):
                item = self._reader.armed(item, spec.weapon)
        fields = ("quality", "rally", "close_combat", "missions")
        given = {field: value for field in fields if (value := getattr(spec, field)) is not None}
        if spec.smoke_missions is not None:
            given["smoke"] = spec.smoke_missions
        with about("kind"):
            entries = self._entries(replace(item, count=item.count * spec.count, **given), quality)
        facing = None if spec.facing is None else spec.facing % 360
        return [
            replace(entry, name=spec.name, at=at, facing=facing, tags=spec.tags)
            for entry in entries
        ]

    def _entries(self, item: Item, quality: Quality) -> list[RosterEntry]:
        """They have no names yet."""
        self._raised += item.count
        if self._raised > schema.MOST_STANDS:
            raise InputError(f"that is more than the limit of {schema.MOST_STANDS} stands a side.")
        if item.status:
            raise InputError(f"no stand starts a game {item.status.name.lower()}.")
        entry = RosterEntry(
            name="", kind=item.kind, catalogue=item.catalogue, quality=item.quality or quality
        )
        if item.catalogue == "stands":
            entry = self._equipped(entry, item)
        elif item.catalogue == "weapons" and self._rules.weapons[item.kind].crew == "infantry":
            raise InputError(f'a squad carries that. Write "rifle with {item.kind}".')
        return [entry] * item.count

    def _equipped(self, entry: RosterEntry, item: Item) -> RosterEntry:
        kind, usual = self._rules.stands[item.kind], templates()
        if kind.observer or kind.mortar:
            default = usual.mortar_weapon if kind.mortar else usual.observer_weapon
            weapon = item.weapon or artillery_named(default, self._rules)
            missions = self._missions(weapon) if item.missions is None else item.missions
            if item.smoke:
                forbid(why_no_smoke(self._rules.artillery[weapon]))
            if item.smoke == "only":
                return replace(entry, artillery=weapon, missions=missions, smoke_missions=missions)
            missions += item.smoke or 0
            return replace(entry, artillery=weapon, missions=missions, smoke_missions=item.smoke)
        if kind.commands:
            rank = "pc" if kind.commands == "platoon" else "cc"
            return self._rated(entry, rank, *ratings_of(item, kind))
        return replace(entry, carries=item.weapon)

    def _rated(
        self, entry: RosterEntry, rank: str, close_combat: int | None, rally: int | None
    ) -> RosterEntry:
        usual = getattr(self._nation, rank) or getattr(templates().usual, rank)
        if rally is None or close_combat is None:
            self.used.add(("nations", self._nation.name, rank))
        rally = usual.rally if rally is None else rally
        close_combat = usual.close_combat if close_combat is None else close_combat
        return replace(entry, rally=rally, close_combat=close_combat)

    def _missions(self, weapon: str) -> int:
        usual = templates()
        self.used.add(("missions", weapon) if weapon in usual.missions else ("other_missions",))
        return usual.missions_of(weapon)


def named_platoons(name: str, loose: list[T], formed: Iterable[list[T]]) -> dict[str, list[T]]:
    """The platoons that one list makes, by their names. Stands in none keep the list's own."""
    platoons = {f"{name}/{number} Platoon": each for number, each in enumerate(formed, 1)}
    return {called: stands for called, stands in ({name: loose} | platoons).items() if stands}


def with_names(platoon: str, entries: list[RosterEntry]) -> tuple[RosterEntry, ...]:
    """Name each nameless stand after its platoon and kind, with a number if it has fellows."""
    totals = Counter(entry.kind for entry in entries if not entry.name)
    seen: Counter[str] = Counter()
    named = []
    for entry in entries:
        seen[entry.kind] += not entry.name
        number = f" {seen[entry.kind]}" if totals[entry.kind] > 1 else ""
        named.append(replace(entry, name=entry.name or f"{platoon} {entry.kind}{number}"))
    return tuple(named)
