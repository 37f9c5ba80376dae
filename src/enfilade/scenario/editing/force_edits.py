"""Turns an edit of a side's order of battle into the least edits of its file.

Such an edit has a key like ("attacker", "order", 2, "rows", 1, "count"), which is the same whether
that platoon comes from a template, and that row from a table or the middle of some text.
"""

from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from enfilade.crossfire.rules import CrossfireRules
from enfilade.inputs.editing import GONE, Add, Edit, Remove, Set
from enfilade.inputs.errors import InputError, Key, quoted
from enfilade.inputs.names import match, squash
from enfilade.scenario.editing.order_of_battle import (
    ROSTERS,
    ListedPlatoon,
    Values,
    as_entries,
    entries_of,
    listings_of,
    platoons_in,
    rows_in,
    template_of,
)
from enfilade.scenario.editing.pasting import sorted_out
from enfilade.scenario.nations import FIRST_COMPANY
from enfilade.scenario.roster import named_platoons

ORDER, ROWS = "order", "rows"
_OF_ANY_KIND = ("count", "name", "quality", "at", "facing", "tags")
"""What a row keeps when its kind is changed."""


class ForceEditor:
    """Each method gives edits that are to be made in turn, on the file as it was."""

    def __init__(self, seat: str, side: Values, rules: CrossfireRules) -> None:
        self._seat, self._side, self._rules = seat, side, rules
        self.listings = listings_of(side, rules)
        self._platoons = (seat, "platoons")

    def listing(self, number: object) -> ListedPlatoon:
        if not (isinstance(number, int) and 0 < number <= len(self.listings)):
            raise InputError(GONE)
        return self.listings[number - 1]

    def edits(self, edit: Edit) -> list[Edit]:
        """For an edit whose key begins with the seat and `ORDER`."""
        match edit, edit.key[2:]:
            case Add(value=dict(values)), ():
                return [Add(self._platoons, self._written(values, self._free(values.get("name"))))]
            case Set(value=text), ("pasted",):
                return self._pasted(str(text)) if text else []
            case Remove(), (number,):
                edits, key = self._detached(self.listing(number))
                return [*edits, Remove(key)]
            case Set(value=name), (number, "name"):
                return self._renamed(self.listing(number), str(name or ""))
            case Set(), (number, "split"):
                return self._split(self.listing(number))
            case Add(value=dict(row)), (number, "rows"):
                return self._with_row(self.listing(number), row)
            case Set() | Remove(), (number, "rows", int(row), *field):
                value = edit.value if isinstance(edit, Set) else None
                return self._row_changed(self.listing(number), row, tuple(field), value)
            case _, (number, field, *rest):
                edits, key = self.stated(self.listing(number), str(field))
                return [*edits, replace(edit, key=(*key, field, *rest))]
        raise InputError("an order of battle cannot be changed in that way.")

    def for_template(self, name: str, value: Any) -> list[Edit]:
        """What keeps the file's changes to a template sound, as its nation or companies change."""
        new = template_of(self._side | {name: value})
        if name == "nation" and not new:
            return self._spelt_out()[0]
        by_place = {_place_in_company(each): each["name"] for each in new}
        amended = [each for each in self.listings if each.template and each.position]
        edits: list[Edit] = []
        for listing in sorted(amended, key=lambda each: -(each.position or 0)):
            key = (*self._platoons, listing.position or 0)
            if not (renamed := by_place.get(_place_in_company(listing.template or {}))):
                edits.append(Remove(key))
            elif renamed != listing.name:
                edits.append(Set((*key, "name"), renamed))
        # A platoon of the player's own would be taken for a change to a new one of its name.
        taken = [each["name"] for each in new]
        clashes = (each for each in self.listings if not each.template and match(each.name, taken))
        renames: list[Edit] = []
        for listing in clashes:
            taken.append(free := self._free(listing.name, taken))
            renames.append(Set((*self._platoons, listing.position or 0, "name"), free))
        return renames + edits

    def stated(self, listing: ListedPlatoon, field: str) -> tuple[list[Edit], Key]:
        """Edits that give a platoon an entry in which `field` can be changed, and its key."""
        edits: list[Edit] = []
        written = self._side.get("platoons", [])
        key = (*self._platoons, listing.position or len(written) + 1)
        if not listing.position:
            edits.append(Add(self._platoons, {"name": listing.name}))
        stated = listing.position and field in written[listing.position - 1]
        if field == "stands" and listing.template and not stated:
            edits.append(Set((*key, field), _brief(listing.template[field])))
        return edits, key

    def _detached(self, listing: ListedPlatoon) -> tuple[list[Edit], Key]:
        """Edits after which a platoon owes nothing to a template, and its key."""
        if not listing.template:
            return [], (*self._platoons, listing.position or 0)
        edits, order = self._spelt_out()
        return edits, (*self._platoons, order.index(listing) + 1)

    def _spelt_out(self) -> tuple[list[Edit], list[ListedPlatoon]]:
        """Edits that list the template's platoons in the file, and the order that they leave."""
        written = self._side.get("platoons", [])
        order = sorted((each for each in self.listings if each.position), key=_position)
        edits: list[Edit] = []
        after = 0
        for listing in (each for each in self.listings if each.template):
            values = self._written(listing.template or {}, listing.name)
            if listing.position:
                after = order.index(listing) + 1
                lacking = [
                    "name",
                    *(key for key in values if key not in written[listing.position - 1]),
                ]
                edits += [Set((*self._platoons, after, name), values[name]) for name in lacking]
            else:
                edits.append(Add(self._platoons, values, after))
                order.insert(after, listing)
                after += 1
        return [*edits, Set((self._seat, "companies"), 0)] if edits else [], order

    def _renamed(self, listing: ListedPlatoon, name: str) -> list[Edit]:
        if not squash(name):
            raise InputError("a platoon needs a name.")
        if match(name, (each.name for each in self.listings if each is not listing)):
            raise InputError(f"another platoon is called {quoted(name)}.")
        edits, key = self._detached(listing)
        return [*edits, Set((*key, "name"), name)]

    def _free(self, name: object, also: list[str] | None = None) -> str:
        """A name that no platoon has: this one, or with the next number."""
        taken = [*(each.name for each in self.listings), *(also or ())]
        name = str(name or "1 Platoon")
        first, _, rest = name.partition(" ")
        numbered = (f"{n} {rest}" if first.isdigit() else f"{name} {n}" for n in count(2))
        return next(each for each in chain([name], numbered) if not match(each, taken))

    def _written(self, values: Values, name: str) -> Values:
        written = {key: _brief(each) if key in ROSTERS else each for key, each in values.items()}
        written = {"name": name} | written | {"name": name}
        return {
            key: each for key, each in written.items() if (key, each) != ("company", FIRST_COMPANY)
        }

    def _with_row(self, listing: ListedPlatoon, row: Values) -> list[Edit]:
        """It joins the last entry, if that is text of the file's own, or else follows it."""
        roster = "add" if listing.template or listing.values.get("add") else "stands"
        edits, key = self.stated(listing, roster)
        entries, [entry] = listing.values.get(roster, []), as_entries([row], self._rules)
        if entries and isinstance(entries[-1], str) and isinstance(entry, str):
            joined = f"{entries[-1]}, {entry}"
            if rows_in(joined, self._rules) == [*rows_in(entries[-1], self._rules), row]:
                return [*edits, Set((*key, roster, len(entries)), joined)]
        return [*edits, (Add if entries else Set)((*key, roster), entry)]

    def _row_changed(
        self, listing: ListedPlatoon, number: int, field: Key, value: Any
    ) -> list[Edit]:
        rows = listing.rows or []
        if not 0 < number <= len(rows):
            raise InputError(GONE)
        row = rows[number - 1]
        edits, key = self.stated(listing, row.roster)
        written = listing.values[row.roster][row.position - 1]
        if isinstance(written, dict) and (values := _changed(row.values, field, value)):
            differing = (name for name in written | values if written.get(name) != values.get(name))
            entry = (*key, row.roster, row.position)
            return edits + [Set((*entry, name), values.get(name)) for name in differing]
        fellows = [
            each for each in rows if (each.roster, each.position) == (row.roster, row.position)
        ]
        changed = [
            _changed(each.values, field, value) if each is row else each.values for each in fellows
        ]
        entries = as_entries([each for each in changed if each], self._rules)
        roster = (*key, row.roster)
        if not entries:
            emptied = row.roster == "stands" and len(listing.values["stands"]) == 1
            # With no list of its own, a platoon would have its template's again.
            return [*edits, Set(roster, []) if emptied else Remove((*roster, row.position))]
        edits.append(Set((*roster, row.position), entries[0]))
        return edits + [
            Add(roster, each, after) for after, each in enumerate(entries[1:], row.position)
        ]

    def _pasted(self, text: str) -> list[Edit]:
        """What cannot be read is kept as it is, for the player to mend."""
        pasted = sorted_out(text, self._rules)
        wanted = [
            ("HQ" if pasted.platoons else "1 Platoon", as_entries(pasted.loose, self._rules)),
            *(("1 Platoon", as_entries(rows, self._rules)) for rows in pasted.platoons),
            ("Not understood", [pasted.unread] if pasted.unread else []),
        ]
        names: list[str] = []
        edits: list[Edit] = []
        for key, more in pasted.to_place.items():
            had = self._side.get(key)
            edits.append(Set((self._seat, key), more + (had if isinstance(had, int) else 0)))
        for name, stands in wanted:
            if stands:
                names.append(self._free(name, names))
                edits.append(Add(self._platoons, self._written({"stands": stands}, names[-1])))
        return edits

    def _split(self, listing: ListedPlatoon) -> list[Edit]:
        """Give each platoon in a printed list an entry, under the name that it has in a game."""
        loose, *formed = platoons_in(
            [each for _, _, each in entries_of(listing.values)], self._rules
        )
        shared = {key: each for key, each in listing.values.items() if key != "add"}
        edits, key = self._detached(listing)
        for name, rows in reversed(named_platoons(listing.name, loose, formed).items()):
            values = self._written(shared | {"stands": as_entries(rows, self._rules)}, name)
            edits.append(Add(self._platoons, values, int(key[-1])))
        return [*edits, Remove(key)]


def _changed(row: Values, field: Key, value: Any) -> Values | None:
    if not field:
        return None
    if field == ("kind",):
        row = {name: each for name, each in row.items() if name in ("kind", *_OF_ANY_KIND)}
    values = row | {str(field[0]): value}
    return {
        name: each
        for name, each in values.items()
        if each is not None and (name, each) != ("count", 1)
    }


def _brief(entries: Any) -> Any:
    """A list of one needs no brackets."""
    lone = isinstance(entries, list) and len(entries) == 1 and isinstance(entries[0], str)
    return entries[0] if lone else entries


def _place_in_company(platoon: Values) -> tuple[str, str]:
    return platoon["company"], platoon["name"].rpartition("/")[2]


def _position(listing: ListedPlatoon) -> int:
    return listing.position or 0
