"""Resolves one side of a file: its platoons, set-up zones, mines and wire."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import asdict, replace

from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.errors import InputError, Key, Mistakes, about, quoted
from enfilade.inputs.names import find, match, squash
from enfilade.inputs.words import either
from enfilade.scenario import schema
from enfilade.scenario.model import Clock, Outline, Platoon, RosterEntry, Side
from enfilade.scenario.nations import FIRST_COMPANY, companies_of, templates
from enfilade.scenario.outlines import Surveyor, point_in_words
from enfilade.scenario.roster import RosterBuilder, named_platoons, with_names
from enfilade.scenario.starts import diced_zones, with_arrival
from enfilade.scenario.zones import arrival_zone, zone_outlines
from enfilade.table.geometry import distance
from enfilade.table.layout import Layout
from enfilade.table.shapes import Shape

_TRAITS = ("command", "reckless", "crews_charge", "surprise")
"""What a side has from its nation, unless its file says otherwise."""


class SideBuilder:
    """Works out one side from what the file says of it."""

    def __init__(
        self, written: schema.SideSpec, layout: Layout, clock: Clock | None, rules: CrossfireRules
    ) -> None:
        self._written, self._layout, self._clock, self._rules = written, layout, clock, rules
        self._surveyor = Surveyor(layout.width, layout.depth)
        # After a mistake these stand in, so that the rest of the side can be checked.
        self._mistakes = Mistakes()
        self._nation = next(iter(templates().nations.values()))
        self._home: tuple[Outline, ...] = (self._surveyor.strip("north", layout.depth),)
        with self._mistakes.noted("nation"):
            self._nation = find(written.nation, "nation", templates().nations)
        self._roster_builder = RosterBuilder(self._nation, rules, self._surveyor)
        with self._mistakes.noted("zone"):
            self._home = self._zones(written.zone)

    @property
    def unconfirmed(self) -> list[str]:
        return templates().unconfirmed(self._roster_builder.used)

    def side(self) -> Side:
        """The error that it raises holds every mistake in the side."""
        with self._mistakes:
            side = self._side()
        self._check(side)
        return side

    def _side(self) -> Side:
        written, nation = self._written, self._nation
        traits = {trait: getattr(written, trait) for trait in _TRAITS}
        for trait in [trait for trait, given in traits.items() if given is None]:
            traits[trait] = getattr(nation, trait)
            if traits[trait]:
                self._roster_builder.used.add(("nations", nation.name, trait))
        platoons = []
        for key, spec in self._platoon_specs():
            with self._mistakes.noted(*key):
                platoons += self._platoons(spec)
        spare = written.spare_minefields or written.spare_wire
        obstacle_zones = self._home
        with self._mistakes.noted("obstacle_zone"):
            if written.obstacle_zone and not spare:
                raise InputError("there are no spare minefields or wire to put in it. Remove it.")
            obstacle_zones = self._zones(written.obstacle_zone or ()) or obstacle_zones
        return Side(
            name=written.name or nation.name,
            nation=nation.name,
            edge=written.edge,
            platoons=tuple(platoons),
            home=self._home,
            briefing=written.briefing,
            minefields=self._belts("minefields"),
            wire=self._belts("wire"),
            spare_minefields=written.spare_minefields,
            spare_wire=written.spare_wire,
            obstacle_zones=obstacle_zones if spare else (),
            bunkers=written.bunkers,
            trenches=written.trenches,
            chess_clock=written.chess_clock or 0,
            enemy_knows=written.enemy_knows,
            intelligence=written.intelligence,
            **traits,
        )

    def _platoon_specs(self) -> list[tuple[Key, schema.PlatoonSpec]]:
        """The template's platoons, as the file amends them, and then the file's own."""
        specs: dict[str, tuple[Key, schema.PlatoonSpec]] = {
            platoon.name: (("companies",), platoon) for platoon in self._companies()
        }
        standard, given = list(specs), set()
        for position, spec in enumerate(self._written.platoons, 1):
            key = ("platoons", position)
            if squash(spec.name) in given or not squash(spec.name):
                problem = "each platoon needs a name of its own."
                self._mistakes.note(InputError(problem, (*key, "name")))
                continue
            given.add(squash(spec.name))
            if name := match(spec.name, standard):
                changes = {field: v for field, v in asdict(spec).items() if v is not None}
                specs[name] = key, replace(specs[name][1], **changes | {"name": name})
            elif spec.stands is None:
                others = f" Or name one to change: {either(standard[:8])}." if standard else ""
                problem = f'this is missing. Give a list such as "PC, 3 rifle".{others}'
                self._mistakes.note(InputError(problem, (*key, "stands")))
            else:
                specs[spec.name] = key, spec
        return list(specs.values())

    def _companies(self) -> Iterator[schema.PlatoonSpec]:
        count, nation = self._written.companies, self._nation
        if count and not nation.company:
            problem = f"there is no {nation.name} company template. List its platoons instead."
            self._mistakes.note(InputError(problem, ("companies",)))
        if count:
            self._roster_builder.used.add(("nations", nation.name, "company"))
        return companies_of(nation, count)

    def _platoons(self, spec: schema.PlatoonSpec) -> list[Platoon]:
        """The platoon that an entry gives, or several if its list has several."""
        quality = spec.quality or self._written.quality
        loose: list[RosterEntry] = []
        formed: list[list[RosterEntry]] = []
        for key, roster in (("stands", spec.stands or ()), ("add", spec.add)):
            with about(key):
                entries, *platoons = self._roster_builder.groups(roster, quality)
            loose += entries
            formed += platoons
        if not (loose or formed):
            raise InputError("a platoon needs at least one stand.", ("stands",))
        groups = named_platoons(spec.name, loose, formed)
        return [self._platoon(name, entries, spec) for name, entries in groups.items()]

    def _platoon(self, name: str, entries: list[RosterEntry], spec: schema.PlatoonSpec) -> Platoon:
        entries = [replace(entry, tags=entry.tags + spec.tags) for entry in entries]
        written = self._written
        platoon = Platoon(
            name=name,
            roster=with_names(name, entries),
            zones=self._home,
            company=spec.company or FIRST_COMPANY,
            off_table=written.off_table if spec.off_table is None else spec.off_table,
            enemy_knows=spec.enemy_knows or written.enemy_knows,
        )
        platoon = with_arrival(platoon, spec, self._clock)
        if not platoon.is_reinforcement:
            platoon = replace(
                platoon, hidden=written.hidden if spec.hidden is None else spec.hidden
            )
        elif spec.hidden:
            raise InputError("reinforcements cannot arrive hidden. Take this out.", ("hidden",))
        elif not written.off_table:  # If it is, its zone is where it comes on.
            platoon = replace(platoon, zones=(arrival_zone(self._layout, written.edge),))
        if spec.zone:
            with about("zone"):
                platoon = replace(platoon, zones=self._zones(spec.zone))
        for entry in entries:
            self._check_fixed_point(entry, platoon.zones)
        if not spec.dice_for_zone:
            return platoon
        among = spec.zone or (
            written.zone if written.off_table or not platoon.is_reinforcement else ()
        )
        with about("dice_for_zone"):
            results = diced_zones(platoon, among, written.edge, self._layout, self._rules)
        return replace(platoon, diced_zones=results, diced_singly=spec.dice_for_zone == "stand")

    def _zones(self, zones: tuple[schema.Zone | str, ...]) -> tuple[Outline, ...]:
        outlines = []
        edge, kinds = self._written.edge, self._rules.terrain
        with Mistakes() as mistakes:
            for position, zone in enumerate(zones, 1):
                with mistakes.noted(*[position][: len(zones) - 1]):
                    outlines += zone_outlines(zone, edge, self._layout, kinds)
        return tuple(outlines)

    def _belts(self, key: str) -> tuple[Outline, ...]:
        sections = []
        for position, belt in enumerate(getattr(self._written, key), 1):
            with self._mistakes.noted(key, position):
                sections += self._surveyor.areas(belt)
        if len(sections) > schema.MOST_SECTIONS:
            raise InputError(
                f"that is more than the limit of {schema.MOST_SECTIONS} sections.", (key,)
            )
        return tuple(sections)

    def _check_fixed_point(self, entry: RosterEntry, zones: tuple[Outline, ...]) -> None:
        if entry.at is None:
            return
        where = f"{entry.kind}, {point_in_words(entry.at)},"
        if not any(Shape(zone).contains(entry.at) for zone in zones):
            raise InputError(f"the {where} is outside its set-up zone. Move it, or widen the zone.")
        for feature in self._layout.features:
            kind = self._rules.terrain[feature.kind]
            barred = kind.bars(entry.catalogue == "vehicles")
            if barred and not kind.linear and Shape(feature.points).contains(entry.at):
                raise InputError(f"the {where} is in {feature}, which it cannot enter. Move it.")

    def _check(self, side: Side) -> None:
        if not side.platoons:
            raise InputError("it has no stands.", tip="Give companies = 1, or some platoons.")
        name, count = Counter(entry.name for entry in side.roster).most_common(1)[0]
        if count > 1:
            raise InputError(
                f"{count} stands are called {quoted(name)}. Rename them.", ("platoons",)
            )
        fixed = [(e.name, e.at) for platoon in side.starting for e in platoon.roster if e.at]
        for (one, here), (other, there) in combinations(fixed, 2):
            if distance(here, there) < self._layout.stand_width:
                problem = f"{one} and {other} overlap. Put them a stand width apart."
                raise InputError(problem, ("platoons",))
