"""Mistakes and warnings, each with the tab and the key at which it is mended."""

from msgspec import Struct
from msgspec.structs import replace

from enfilade.inputs.editing import value_at
from enfilade.inputs.errors import InputError, Key
from enfilade.inputs.words import sentence
from enfilade.scenario.cautions import Caution
from enfilade.scenario.draft import Draft
from enfilade.scenario.editing.force_edits import ORDER, ROWS
from enfilade.scenario.editing.keys import in_full
from enfilade.scenario.editing.order_of_battle import ROSTERS, listings_of
from enfilade.scenario.model import SEATS
from enfilade.scenario.review import quick_review
from enfilade.web.frame.wording import label_of
from enfilade.web.workshop.panels.parts import FormPart, file_of

_TABS = {
    "map": ("table", "terrain", "minefields", "wire"),
    "victory": ("wins_by", "ends_by", "scores", "bands", "clock"),
    "story": ("title", "description", "briefing", "intelligence"),
    "forces": ("costs",),
    "finish": ("format",),
}
_LISTS = {"wins_by": "how it wins", "ends_by": "how it ends the game", "scores": "its points"}


class Pointer(Struct, frozen=True):
    words: str
    key: Key
    tab: str
    where: str
    """The place, as the player knows it."""
    features: tuple[int, ...] = ()


def mistakes_in(draft: Draft) -> list[Pointer]:
    return [_mistake(each, draft) for each in draft.mistakes]


def quick_warnings_in(draft: Draft) -> list[Pointer]:
    """Those that need no sight lines, such as of a game that is won at set-up."""
    found = quick_review(draft.scenario, draft.in_force.settings) if draft.scenario else ()
    return [warning_of(each, draft) for each in found]


def warning_of(caution: Caution, draft: Draft) -> Pointer:
    return replace(pointer_to(caution.words, caution.key, draft), features=caution.features)


def _mistake(error: InputError, draft: Draft) -> Pointer:
    """The text is where a mistake with no key is mended, so its tip is wanted there."""
    in_text = not draft.document
    return pointer_to(f"{error.problem} {error.tip * in_text}".strip(), error.key, draft)


def pointer_to(words: str, key: Key, draft: Draft) -> Pointer:
    key, file = in_full(key), file_of(draft.document)
    if not key or not file[str(key[0])].shape:
        return Pointer(sentence(words), key, "finish", "")
    sided = key[0] in SEATS
    subject = key[sided] if len(key) > sided else ""
    tab = next((tab for tab, names in _TABS.items() if subject in names), "")
    tab = tab or ("forces" if sided else "rules")
    if sided and subject == "platoons" and len(key) > 2:
        return Pointer(sentence(words), *_in_order(key, file, draft))
    return Pointer(sentence(words), key, tab, _where(key, file))


def _in_order(key: Key, file: FormPart, draft: Draft) -> tuple[Key, str, str]:
    """A platoon's place in the file, as its place in the panel of forces."""
    seat, _, position, *rest = key
    listings = listings_of(file[str(seat)].value, draft.in_force.settings)
    for number, listing in enumerate(listings, 1):
        if listing.position == position:
            if len(rest) > 1 and rest[0] in ROSTERS:
                places = [(row.roster, row.position) for row in listing.rows or ()]
                if (place := (rest[0], rest[1])) in places:
                    rest = [ROWS, places.index(place) + 1, *rest[2:]]
            return (seat, ORDER, number, *rest), "forces", f"{label_of(str(seat))}, {listing.name}"
    return key, "forces", label_of(str(seat))


def _where(key: Key, file: FormPart) -> str:
    first = file[str(key[0])]
    if key[0] == "terrain" and len(key) > 1:
        return str(value_at(file.value, (*key[:3], "name")) or label_of(str(key[1])))
    if len(key) < 2 or not isinstance(key[1], str) or key[1] not in first.fields:
        return first.label
    return f"{first.label}, {_LISTS.get(key[1]) or first[key[1]].label.lower()}"
