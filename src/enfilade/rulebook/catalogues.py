"""Which entry of a catalogue a heading means, and the entries that a player's rules add.

A new name adds an entry, and so does a slip of the pen. Neither can be refused, since "Tiger II"
is as near to "Tiger" as "Tigre" is, so the likely slips are pointed out instead.

An alias is another name for an entry, so a heading with it changes that entry. A name that an
entry only serves for is another thing, so a heading with it adds an entry, which borrows whatever
figures it is not given.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from msgspec import Struct

from enfilade.inputs.errors import Key, quoted
from enfilade.inputs.names import misspells, nearest, squash

_MOST_COMPARED = 300
"""Names in one catalogue. The work grows by the square of their number."""


class Addition(Struct, frozen=True):
    """An entry that no shipped rule set has."""

    key: Key
    source: str
    like: Key | None = None
    """The entry that it might be meant for: one with a near name, or in the next catalogue."""
    misspelt: bool = False
    """The two names probably mean one thing."""

    def holds(self, key: Key) -> bool:
        return key[: len(self.key)] == self.key

    @property
    def advice(self) -> str:
        """What to do if this was meant for the entry that it is like."""
        assert self.like
        new, old = quoted(self.key[-1]), quoted(self.like[-1])
        here, there = (str(key[-2]) for key in (self.key, self.like))
        fix = "use that name" if here == there else f"put it under {there}"
        return f"{new} is a new entry in {here}. To change {old}, {fix}."

    def __str__(self) -> str:
        return f"{self.source}: {self.advice}".removeprefix(": ")


class Catalogues:
    def __init__(self, confusable: Iterable[str], freely_named: Iterable[str] = ()) -> None:
        self._freely_named: list[Key] = [(name,) for name in freely_named]
        self._confusable: list[Key] = [(name,) for name in confusable]
        self._spellings: dict[Key, dict[str, tuple[str, str]]] = {}
        """By catalogue and squashed name or alias: that as it was written, and its entry."""
        self._added: dict[Key, str] = {}
        self._with_aliases: set[Key] = set()
        self._served: dict[Key, Key] = {}
        """By catalogue and squashed name: the entry that serves for it."""
        self.lenders: dict[Key, Key] = {}
        """Each entry that borrows figures, with the entry that served for it until it came."""

    def entry(self, catalogue: Key, name: str, source: str | None) -> str:
        """The entry that any of its spellings or aliases means. Shipped rules have no `source`."""
        spellings = self._spellings.setdefault(catalogue, {})
        if squash(name) not in spellings:
            if source is not None:
                self._added[*catalogue, name] = source
            if lender := self._served.get((*catalogue, squash(name))):
                self.lenders[*catalogue, name] = lender
        return spellings.setdefault(squash(name), (name, name))[1]

    def note_aliases(self, entry: Key, aliases: Iterable[str]) -> None:
        self._with_aliases.add(entry)
        for alias in aliases:
            self._spellings[entry[:-1]].setdefault(squash(alias), (alias, str(entry[-1])))

    def note_served(self, entry: Key, names: Iterable[str]) -> None:
        for name in names:
            self._served.setdefault((*entry[:-1], squash(name)), entry)

    @property
    def names(self) -> list[str]:
        """Every name and alias, as it was written."""
        return [written for each in self._spellings.values() for written, _ in each.values()]

    def entry_of(self, key: Key) -> Key | None:
        """The named entry, such as a vehicle, that a key belongs to."""
        return next((key[: n + 1] for n in range(len(key)) if key[:n] in self._spellings), None)

    @cached_property
    def additions(self) -> list[Addition]:
        return [self._addition(key, source) for key, source in self._added.items()]

    @property
    def warnings(self) -> list[str]:
        return [str(each) for each in self.additions if each.misspelt]

    def _addition(self, key: Key, source: str) -> Addition:
        if key[:-1] in self._freely_named:
            return Addition(key, source)
        if key in self.lenders:
            return Addition(key, source, self.lenders[key])
        name, earlier = str(key[-1]), self._before(key)
        # One who gives an entry other names has surely chosen its own with care.
        if key not in self._with_aliases:
            slips = ((*key[:-1], earlier[each]) for each in earlier if misspells(name, each))
            if meant := next(slips, None) or self._namesake(key):
                return Addition(key, source, meant, misspelt=True)
        near = nearest(name, earlier)
        return Addition(key, source, (*key[:-1], earlier[near[0]]) if near else None)

    def _before(self, key: Key) -> dict[str, str]:
        """The names and aliases that the catalogue had before this entry, with their entries."""
        earlier: dict[str, str] = {}
        for written, entry in islice(self._spellings[key[:-1]].values(), _MOST_COMPARED):
            if entry == key[-1]:
                return earlier
            earlier[written] = entry
        return {}

    def _namesake(self, key: Key) -> Key | None:
        """A shipped entry of this name under a neighbouring heading, as for [weapons.Tiger]."""
        for catalogue in self._confusable if key[:-1] in self._confusable else ():
            found = self._spellings[catalogue].get(squash(str(key[-1])))
            if found and (*catalogue, found[1]) not in self._added:
                return (*catalogue, found[1])
        return None
