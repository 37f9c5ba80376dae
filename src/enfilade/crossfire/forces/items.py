"""One item of a list of forces, such as "2 x veteran rifle squads with PIAT"."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from enfilade.crossfire.forces.artillery import artillery_named
from enfilade.crossfire.forces.remarks import SUBJECT, Remarks, remarks_in
from enfilade.crossfire.rules import CATALOGUES, Catalogue, CrossfireRules
from enfilade.crossfire.stands import StandType
from enfilade.crossfire.terms import Quality, Status
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.lists import take_count, vocabulary
from enfilade.inputs.names import by_every_name, choose, find, match
from enfilade.rulebook.watch import unwatched

_LINK = re.compile(r"(?:(?:armed )?with|for|w/)(?: an?\b)? *", re.IGNORECASE)
_WEAPON = "\x01"


class Item(Struct, frozen=True, kw_only=True):
    """Some stands that are all alike. What the list leaves unsaid is None."""

    count: int = 1
    catalogue: Catalogue = "stands"
    kind: str
    """The proper name of its entry in `catalogue`."""
    quality: Quality | None = None
    status: Status = Status.READY
    close_combat: int | None = None
    rally: int | None = None
    weapon: str | None = None
    """The proper name of what it carries, or of the artillery that it fires or calls."""
    missions: int | None = None
    smoke: int | Literal["only"] | None = None
    """Its smoke missions, if they are counted apart, or that all its missions are smoke."""
    platoon: int = 0
    """A number for the platoon that the list puts it in, or 0."""

    @property
    def description(self) -> str:
        """Its kind, weapon and ratings, as a list would give them."""
        ratings = {"close combat": self.close_combat, "rally": self.rally}
        notes = [f"{use} {rating:+}" for use, rating in ratings.items() if rating is not None]
        if self.close_combat == self.rally:
            notes = [f"{self.rally:+}"] if notes else []
        notes += [] if self.missions is None else [f"{self.missions} FM"]
        if self.smoke is not None:
            notes.append("smoke only" if self.smoke == "only" else f"{self.smoke or 'no'} smoke")
        weapon = f" with {self.weapon}" if self.weapon else ""
        return self.kind + weapon + (f" ({', '.join(notes)})" if notes else "")


class ItemReader:
    """Takes the longest name in an item about which all the rest makes sense."""

    def __init__(self, rules: CrossfireRules) -> None:
        self.rules = rules = unwatched(rules)  # Making out a name uses no figure.
        catalogues = [getattr(rules, name) for name in CATALOGUES]
        self._kinds = by_every_name(*catalogues)
        self._subjects = vocabulary(self._kinds)
        arms = by_every_name(rules.artillery, rules.weapons)
        self._arms = vocabulary(arms)
        self.names = vocabulary([*self._kinds, *arms])

    def read(self, text: str) -> Item:
        faults = []
        for mention in self._subjects.mentions(text):
            try:
                count, remarks = self._remarks(mention.marked(text, SUBJECT), text)
                if item := self._described(self.named(mention.name, count), remarks):
                    return item
            except InputError as fault:
                faults.append(fault)
        if faults:
            raise faults[0]
        count, remarks = self._remarks(text, text)
        if item := self._artillery(count, remarks):
            return item
        if match(take_count(text)[1], ("tank", "vehicle")):
            raise InputError('say which, such as "Sherman".', tip='See "enfilade list vehicles".')
        return self._with(self.named(remarks.before or text, count), remarks)

    def mentioned(self, text: str) -> list[Item]:
        """Each kind that a text names anywhere."""
        return [self.named(each.name) for each in self._subjects.mentions(text)]

    def named(self, name: str, count: int = 1) -> Item:
        """The stands that have this name, in any spelling, and nothing more to them."""
        entry = (
            self._kinds.get(name) or self._kinds[choose(name, self._kinds, "stand, vehicle or gun")]
        )
        catalogue = next(c for c in CATALOGUES if getattr(self.rules, c).get(entry.name) is entry)
        return Item(count=count, catalogue=catalogue, kind=entry.name)

    def stand(self, item: Item) -> StandType | None:
        """Its entry, unless it is a gun or a vehicle."""
        return self.rules.stands[item.kind] if item.catalogue == "stands" else None

    def _remarks(self, text: str, whole: str) -> tuple[int, Remarks]:
        """The count and the remarks in a text. A weapon's name is kept whole among its words."""
        weapon = next(iter(self._arms.mentions(text)), None)
        count, rest = take_count(weapon.marked(text, _WEAPON) if weapon else text)
        found = remarks_in(rest, whole)
        if weapon:
            written = text[weapon.start : weapon.end]
            before, after = (each.replace(_WEAPON, written) for each in (found.before, found.after))
            found = replace(found, before=before, after=after)
        return 1 if count is None else count, found

    def _described(self, item: Item, remarks: Remarks) -> Item | None:
        """The item with these remarks, unless they hold words that cannot be about it."""
        stand, words = self.stand(item), f"{remarks.before} {remarks.after}".strip()
        if remarks.off_table and not (stand and stand.observer):
            return None
        if (link := _LINK.match(words)) and not remarks.before:
            item = self.armed(item, words[link.end() :])
        elif words:  # As in "82mm mortar", "FO (120mm)" or "rifle (PIAT)"
            try:
                item = self.armed(item, words)
            except InputError:
                return None
        return self._with(item, remarks)

    def armed(self, item: Item, weapon: str) -> Item:
        """The item with the weapon that its squads carry, its mortars fire or its FOs call."""
        stand = self.stand(item)
        if stand and (stand.observer or stand.mortar):
            return replace(item, weapon=artillery_named(weapon, self.rules))
        if not stand or stand.commands or stand.crew_served:
            raise InputError(f"{item.kind} cannot carry {quoted(weapon)}. Give it to a squad.")
        carried = {name: w for name, w in self.rules.weapons.items() if w.crew == "infantry"}
        return replace(item, weapon=find(weapon, "squad's weapon", carried).name)

    def _artillery(self, count: int, remarks: Remarks) -> Item | None:
        """A mortar that is named alone is on the table. Any other weapon is an observer's."""
        words = remarks.before
        mortar = "mortar" in words.casefold()
        try:
            weapon = artillery_named(words, self.rules)
        except InputError:
            if remarks.off_table or mortar:
                raise
            return None
        if not mortar and remarks.off_table is remarks.missions is None:
            raise InputError(f"{quoted(words)} is artillery. Write {quoted(f'FO for {words}')}.")
        on_table = mortar if remarks.off_table is None else not remarks.off_table
        item = self.named("Mortar" if on_table else "FO", count)
        return self._with(replace(item, weapon=weapon), remarks)

    def _with(self, item: Item, remarks: Remarks) -> Item:
        stand = self.stand(item)
        if (remarks.close_combat, remarks.rally) != (None, None) and not (stand and stand.commands):
            raise InputError(f"only a commander has ratings, and {item.kind} is not one.")
        supplied = remarks.missions is not None or remarks.smoke is not None
        if supplied and not (stand and (stand.observer or stand.mortar)):
            raise InputError(f"only an observer or a mortar has fire missions, not {item.kind}.")
        fields = ("quality", "status", "close_combat", "rally", "missions", "smoke")
        return replace(item, **{field: getattr(remarks, field) for field in fields})
