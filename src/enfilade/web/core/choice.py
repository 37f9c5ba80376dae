"""The rules that a request asks for. The server keeps none: they travel in the address."""

from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import urlencode

from msgspec import Struct

from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.typed import read
from enfilade.rulebook import RuleText
from enfilade.rulesets import Rules, load_rules
from enfilade.web.core.packing import packed, unpacked
from enfilade.web.core.query import Pairs, Query

HOUSE = "house rules"


class Choice(Struct, frozen=True):
    """Shipped rule sets, then a house rule file's text, then single settings."""

    names: tuple[str, ...] = ()
    house: str = ""
    changes: tuple[tuple[str, str], ...] = ()

    @property
    def rules(self) -> Rules:
        return _load(self)

    def fault(self) -> InputError | None:
        """Why these rules cannot be loaded, if they cannot."""
        try:
            _load(self)
        except InputError as error:
            return error
        return None

    @property
    def pairs(self) -> Pairs:
        """The parameters that ask for these rules, whatever the server's usual ones are."""
        return [
            *(("rules", name) for name in self.names or ["standard"]),
            *([("packed", pack(self.house))] if self.house else []),
            *(("set", f"{key}={value}") for key, value in self.changes),
        ]

    @property
    def query(self) -> str:
        """The form in which a browser keeps them."""
        return urlencode(self.pairs)

    @property
    def title(self) -> str:
        changed = [HOUSE] if self.house or self.changes else []
        return " + ".join([*map(str.title, self.names or ["standard"]), *changed])


def choice_in(query: Query, usual: Choice) -> Choice:
    names = tuple(read(name, str) for name in query.texts("rules") if name.strip())
    house, letters = query.text("house"), query.text("packed")
    if house and letters:
        raise InputError("give house or packed, not both.", ("house",))
    changes = tuple(map(setting_in, query.texts("set")))
    if not (names or house or letters):
        return Choice(usual.names, usual.house, usual.changes + changes)
    return Choice(names, _unpack(letters) if letters else house, changes)


def setting_in(change: str) -> tuple[str, str]:
    key, equals, value = change.partition("=")
    if not equals:
        problem = f"expected key=value, such as minefield.dice=5, but got {quoted(change)}."
        raise InputError(problem, ("set",))
    return key.strip(), value.strip()


def without_standard(names: Iterable[str]) -> tuple[str, ...]:
    """The standard rules lie under all others, so to name them first changes nothing."""
    names = tuple(names)
    return names[1:] if names[:1] == ("standard",) else names


@lru_cache(maxsize=32)
def _load(choice: Choice) -> Rules:
    house = [RuleText(HOUSE, choice.house)] if choice.house else []
    return load_rules(*choice.names, *house, overrides=choice.changes, files=False)


def pack(text: str) -> str:
    if (letters := packed(text)) is None:
        raise InputError(
            "these house rules change too much to fit in a link. Leave out entries that you "
            "do not need."
        )
    return letters


def _unpack(letters: str) -> str:
    if (text := unpacked(letters)) is None:
        problem = "the house rules in this link are damaged or cut short. Copy the whole link."
        raise InputError(problem, ("packed",))
    return text
