"""Features in words, by their names and numbers."""

from collections.abc import Iterable, Mapping

from enfilade.inputs.words import either, ranges
from enfilade.table.layout import Feature, Layout

FeatureNames = Mapping[int, str]
"""By number. A feature with no name may be left out."""

MOST_NAMES = 5
"""With more names than this, numbers alone are easier to read."""


def names_in(layout: Layout) -> FeatureNames:
    names = {feature.number: feature.name or feature.complex for feature in layout.features}
    return {number: name for number, name in names.items() if name}


def numbers_in_words(numbers: Iterable[int], names: FeatureNames, last: str = "and") -> str:
    """Such as "Mill (1–3), Hill 62 (7) and features 14–24"."""
    groups = grouped_by_name(numbers, names)
    if len(groups) > MOST_NAMES:
        groups = {"": [number for group in groups.values() for number in group]}
    told = [f"{name} ({ranges(group)})" for name, group in groups.items() if name]
    if nameless := groups.get(""):
        told.append(f"feature{'s' * (len(nameless) > 1)} {ranges(nameless)}")
    return either(told, last)


def features_in_words(features: Iterable[Feature], layout: Layout, last: str = "and") -> str:
    """As `numbers_in_words`, but a lone feature with no name goes by its kind."""
    if len(distinct := set(features)) == 1:
        return str(*distinct)
    return numbers_in_words(sorted(each.number for each in distinct), names_in(layout), last)


def grouped_by_name(numbers: Iterable[int], names: FeatureNames) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for number in numbers:
        groups.setdefault(names.get(number, ""), []).append(number)
    return groups
