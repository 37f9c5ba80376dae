"""How players refer to features: by name, by complex, by number, or as "3, 7, 14-24"."""

import re
from collections.abc import Callable, Iterable, Mapping

from enfilade.crossfire.terrain import Terrain
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.names import choose, match, squash
from enfilade.inputs.words import either, runs
from enfilade.table.layout import Feature, Layout

_RANGE = re.compile(
    r"#?([0-9]{1,4})(?:\s*(?:[-\u2010-\u2015\u2212]|to|\.\.)\s*#?([0-9]{1,4}))?", re.IGNORECASE
)
_BETWEEN = re.compile(r"[,;&]|\band\b|(?<=[0-9])\s+(?=#?[0-9])", re.IGNORECASE)


def numbers_in(text: str) -> list[range] | None:
    """The numbers in text such as "3, 7, 14-24", or None if it holds anything else."""
    listed = []
    for item in _items(text):
        if not (found := _RANGE.fullmatch(item)):
            return None
        first, last = int(found[1]), int(found[2] or found[1])
        if last < first:
            raise InputError(f"{quoted(item)} runs backwards. Put the lower number first.")
        listed.append(range(first, last + 1))
    return listed or None


def named(
    layout: Layout, references: Iterable[str], kinds: Mapping[str, Terrain] | None = None
) -> list[Feature]:
    """The features referred to, and so every section of each.

    Given the `kinds` of terrain, a range skips those that a stand cannot be in.
    """

    def suits(feature: Feature) -> bool:
        return kinds is None or kinds[feature.kind].can_be_occupied()

    found = {each.number for text in references for each in _referred_to(layout, text, suits)}
    return [feature for feature in layout.features if feature.number in found]


def areas_named(
    layout: Layout, references: Iterable[str], kinds: Mapping[str, Terrain]
) -> list[Feature]:
    """The features referred to, all of which a stand can be in."""
    features = named(layout, references, kinds)
    for feature in features:
        if not kinds[feature.kind].can_be_occupied():
            raise InputError(f"a stand cannot be inside {feature.name or feature}.")
    return features


def shortened(features: Iterable[Feature], layout: Layout) -> tuple[dict[str, list[int]], set[int]]:
    """The names all of whose features are here, with their numbers, and the numbers left over."""
    names, left = {}, {feature.number for feature in features}
    for name, members in by_name(layout).items():
        if left.issuperset(numbers := [each.number for each in members]):
            names[name] = numbers
            left.difference_update(numbers)
    return names, left


def _items(text: str) -> list[str]:
    return [item for each in _BETWEEN.split(text) if (item := each.strip())]


def by_name(layout: Layout) -> dict[str, list[Feature]]:
    """Complexes, and then other names, each as it was first spelt."""
    labels = [(each.complex, each) for each in layout.features]
    labels += [(each.name, each) for each in layout.features if each.name != each.complex]
    spellings: dict[str, str] = {}
    members: dict[str, list[Feature]] = {}
    for label, feature in labels:
        if key := squash(label):
            members.setdefault(spellings.setdefault(key, label), []).append(feature)
    return members


def _referred_to(layout: Layout, text: str, suits: Callable[[Feature], bool]) -> list[Feature]:
    names = by_name(layout)
    # A name comes first, even "62". Names ignore hyphens, but "6-2" does not mean that one.
    if text in names:
        return names[text]
    if listed := numbers_in(text):
        return [each for numbers in listed for each in _in_range(layout, numbers, suits)]
    if not match(text, names) and len(items := _listed(text)) > 1:
        return [each for item in items for each in _referred_to(layout, item, suits)]
    hint = "" if names else "None has a name yet, so give one a name, or use its number."
    return names[choose(text, names, "feature called", hint)]


def _listed(text: str) -> list[str]:
    """The items of a list that may hold names, such as "Fox and Hounds, 7"."""
    items = [item for each in re.split("[,;]", text) if (item := each.strip())]
    return items if len(items) > 1 else [each for each in text.split(" and ") if each]


def _in_range(layout: Layout, numbers: range, suits: Callable[[Feature], bool]) -> list[Feature]:
    known = {each.number: each for each in layout.features}
    for end in (numbers[0], numbers[-1]):
        if end not in known:
            numbered = f" The numbers are {either(runs(known), 'and')}." if known else ""
            raise InputError(f"there is no feature {end}.{numbered}")
    features = [known[number] for number in numbers if number in known]
    return [each for each in features if suits(each)] or features
