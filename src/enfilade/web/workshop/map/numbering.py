"""Writes changes to terrain, and keeps every zone and term on the features that it meant."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from enfilade.inputs.editing import Edit, Remove, Set, value_at
from enfilade.inputs.errors import Key
from enfilade.inputs.names import match
from enfilade.inputs.words import runs
from enfilade.scenario.references import by_name, shortened
from enfilade.table.layout import Feature
from enfilade.table.polygons import inner_point
from enfilade.table.shapes import Shape
from enfilade.web.workshop.map.draft import MapDraft
from enfilade.web.workshop.map.ground import sections_from
from enfilade.web.workshop.map.items import MapItem, Values

_DIVIDING = {"grid", "sections", "without", "levels", "strips"}
_NAMES = ("name", "complex")
_IDENTIFYING = {"number", *_NAMES, *_DIVIDING}


class TerrainChanges:
    """Gathers changes to the entries of terrain.

    A feature with no number of its own is numbered by its place, so any change may renumber it.
    While the file refers to such a number, the first change writes every number down.
    """

    def __init__(self, draft: MapDraft) -> None:
        self._draft = draft
        self._changes: dict[Key, Values | None] = {}
        self.notes: list[str] = []
        """What else had to change, for the player."""
        names = by_name(draft.layout)
        by_number = (
            mention
            for mention in draft.mentions
            if any(map(str.isdigit, mention.text)) and not match(mention.text, names)
        )
        self._fix_numbers({number for mention in by_number for number in mention.numbers})

    def change(self, item: MapItem, changes: Values) -> None:
        if any(changes.get(name, "") is None for name in _NAMES):
            mentioned = {number for mention in self._draft.mentions for number in mention.numbers}
            self._fix_numbers(mentioned & _numbers(item.features))
        self._merge(item, changes)
        if _DIVIDING & changes.keys():
            self._divide(item)
        if changes.get("number"):
            self._take_numbers(item)

    def delete(self, item: MapItem) -> None:
        self._changes[item.key] = None

    def references_to(self, numbers: Collection[int]) -> list[str | int]:
        """How the file should name these features. They will keep any numbers that it uses."""
        whole = {number for item in self._cut(numbers) for number in self._named(item)}
        features = [f for f in self._draft.layout.features if f.number in {*numbers} - whole]
        self._fix_numbers(shortened(features, self._draft.layout)[1])
        numbers = {*numbers, *whole}
        return _references(self._followed(numbers, after := self._after()), after)

    def edits(self) -> list[Edit]:
        """Removals come last, as they shift what follows."""
        changed = [(key, changes) for key, changes in self._changes.items() if changes]
        edits: list[Edit] = [
            Set((*key, name), written(name, value))
            for key, changes in changed
            for name, value in changes.items()
            if value != self._draft.item(key).values.get(name)
        ]
        deleted = [Remove(key) for key, changes in self._changes.items() if changes is None]
        if deleted or any(_IDENTIFYING & changes.keys() for _, changes in changed):
            edits += self._mended_mentions()
        return [*edits, *deleted]

    def new_problem(self) -> str:
        """A mistake that the changes would bring into some entry that had none."""
        spoilt = (each for each in self._after().terrain if not self._draft.item(each.key).problem)
        return next((each.problem for each in spoilt if each.problem), "")

    def values_of(self, item: MapItem) -> Values:
        values = item.values | (self._changes.get(item.key) or {})
        return {name: value for name, value in values.items() if value is not None}

    def _merge(self, item: MapItem, changes: Values) -> None:
        self._changes[item.key] = (self._changes.get(item.key) or {}) | changes

    def _sections(self, item: MapItem, *ignored: str) -> tuple[Feature, ...]:
        if not item.kind:
            return ()
        values = {name: v for name, v in self.values_of(item).items() if name not in ignored}
        return sections_from(values, item.kind, self._draft.size)

    def _cut(self, numbers: Collection[int]) -> Iterator[MapItem]:
        """Those of these that a bridge or ford cuts. Their parts cannot be given numbers."""
        for item in self._draft.terrain:
            wanted = not _numbers(item.features).isdisjoint(numbers)
            if wanted and len(item.features) > len(self._sections(item)):
                yield item

    def _named(self, item: MapItem) -> set[int]:
        """Give an entry a name if it has none, and say which numbers that stands for."""
        if not item.features[0].name:
            self._merge(item, {"name": f"{item.features[0].kind} {item.features[0].number}"})
        return _numbers(item.features)

    def _fix_numbers(self, needed: Collection[int]) -> None:
        loose = [i for i in self._draft.terrain if i.features and "number" not in i.values]
        if any(feature.number in needed for item in loose for feature in item.features):
            for item in loose:
                self._merge(item, {"number": [str(item.features[0].number)]})

    def _chosen(self, but: MapItem) -> dict[int, MapItem]:
        others = (item for item in self._draft.terrain if item is not but and not item.problem)
        return {
            each.number: item for item in others for each in self._sections(item) if each.number
        }

    def _divide(self, item: MapItem) -> None:
        """Give new sections a run of numbers, and the storeys of those whose place they take."""
        values, sections = self.values_of(item), self._sections(item, "number", "storeys")
        if len(values.get("storeys", ())) > 1:
            before = (_under(section, item.features) for section in sections)
            self._merge(item, {"storeys": [each.storeys if each else 1 for each in before]})
        if "number" in values and item.features:
            first, taken = item.features[0].number, self._chosen(but=item)
            if taken.keys() & range(first, first + len(sections)):
                first = max(taken) + 1
            self._merge(item, {"number": [str(first)]})

    def _take_numbers(self, item: MapItem) -> None:
        """Whatever had the numbers that were typed makes way."""
        wanted, taken = {each.number for each in self._sections(item)}, self._chosen(but=item)
        spare = max([*wanted, *taken]) + 1
        others = {each.key: each for number, each in taken.items() if number in wanted}
        for other in others.values():
            self._merge(other, {"number": [str(spare)]})
            self.notes.append(f"{other.title} is now number {spare}.")
            spare += len(self._sections(other))

    def _after(self) -> MapDraft:
        items = self._draft.items
        return self._draft.with_terrain(
            {
                key: None if changes is None else self.values_of(items[key])
                for key, changes in self._changes.items()
            }
        )

    def _followed(self, numbers: Collection[int], after: MapDraft) -> list[Feature]:
        """What some features have become."""
        successors, found = {item.key: item.features for item in after.terrain}, list[Feature]()
        for item in self._draft.terrain:
            old, new = item.features, successors.get(item.key, ())
            if not (meant := [feature for feature in old if feature.number in numbers]):
                continue
            if len(meant) == len(old):
                found += new
            elif len(new) == len(old):
                found += (now for was, now in zip(old, new, strict=True) if was in meant)
            else:
                found += (now for now in new if _under(now, meant))
        return found

    def _mended_mentions(self) -> Iterator[Edit]:
        after = self._after()
        names, lost = by_name(after.layout), Counter[Key]()
        for mention in reversed(self._draft.mentions):
            meant, now = self._followed(mention.numbers, after), after.numbers_of(mention.text)
            # A name that still stands follows its complex as that gains or loses features.
            still_named = now and match(mention.text, names)
            if not mention.numbers or still_named or (meant and _numbers(meant) == set(now)):
                continue
            if not meant:
                self.notes.append("A zone or a term of victory had named it, and has lost it.")
                # A term is left with an empty list, which the check reports, and is not dropped.
                lost[listed := mention.key[:-1]] += 1
                emptied = lost[listed] == len(value_at(self._draft.document, listed))
                yield Set(listed, []) if emptied and mention.is_objective else Remove(mention.key)
                continue
            one, *more = _references(meant, after)
            yield Set(mention.key, ", ".join(map(str, (one, *more))) if more else one)


def written(name: str, value: object) -> object:
    """A value as a person would write it: one number is not a list."""
    if name in ("number", "storeys") and isinstance(value, list) and len(value) == 1:
        return _plain(str(value[0]))
    return value


def _references(features: Iterable[Feature], draft: MapDraft) -> list[str | int]:
    names, numbers = shortened(features, draft.layout)
    ranges = (run.replace("–", "-") for run in runs(numbers))
    # A name such as "62" would be taken before the number.
    known = by_name(draft.layout)
    return [*names, *(f"#{run}" if run in known else _plain(run) for run in ranges)]


def _plain(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _numbers(features: Iterable[Feature]) -> set[int]:
    return {feature.number for feature in features}


def _under(section: Feature, features: Iterable[Feature]) -> Feature | None:
    point = inner_point(section.points)
    return next((each for each in features if Shape(each.points).contains(point)), None)
