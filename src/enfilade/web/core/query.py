"""Reads a request's parameters into the same typed values as the command line makes."""

from collections.abc import Iterable, Sequence
from typing import TypeVar
from urllib.parse import urlencode

import msgspec
from msgspec import Struct
from msgspec import inspect as shapes
from starlette.requests import Request

from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.names import squash, suggest
from enfilade.inputs.typed import LONGEST_TEXT, read
from enfilade.questions.fields import Field, fields_of

T = TypeVar("T")
S = TypeVar("S", bound=Struct)
Pairs = Sequence[tuple[str, str]]

MOST_PARAMETERS = 1_000
_LONGEST_NAME = 2 * LONGEST_TEXT
"""The editor's parameters have an entry's name in them."""


class Query:
    """Parameters, which are taken one by one so that none can be left unnoticed."""

    def __init__(self, pairs: Iterable[tuple[str, object]]) -> None:
        self._left: dict[str, list[object]] = {}
        self._typed: dict[str, str] = {}
        self._known: list[str] = []
        for count, (name, value) in enumerate(pairs, 1):
            if count > MOST_PARAMETERS:
                raise InputError(f"that is more than the limit of {MOST_PARAMETERS:,} parameters.")
            self._left.setdefault(squash(name[:_LONGEST_NAME]), []).append(value)
            self._typed[squash(name[:_LONGEST_NAME])] = name

    def __contains__(self, name: str) -> bool:
        return squash(name) in self._left

    def take(self, name: str) -> list[object]:
        self._known.append(name)
        return self._left.pop(squash(name), [])

    def texts(self, name: str) -> list[str]:
        """Every value of a parameter, of any length."""
        values = self.take(name)
        if not all(isinstance(value, str) for value in values):
            raise InputError("expected text.", (name,))
        return [str(value) for value in values]

    def text(self, name: str) -> str:
        return str(_only(name, self.texts(name)) or "")

    def read(self, kind: type[S]) -> S:
        raw = {each.name: _value(each, self.take(parameter(each))) for each in fields_of(kind)}
        return read({name: value for name, value in raw.items() if value is not None}, kind)

    def finish(self) -> None:
        for name in self._left:
            typed = self._typed[name]
            advice = suggest(typed, self._known)
            raise InputError(f"there is no parameter {quoted(typed)}. {advice}".strip())


async def query_of(request: Request) -> Query:
    """The address's parameters, and the keys of any JSON object that was posted."""
    pairs: list[tuple[str, object]] = list(request.query_params.multi_items())
    if request.method == "POST" and (body := await request.body()):
        try:
            posted = msgspec.json.decode(body, type=dict[str, object])
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(f"the body must be one JSON object in UTF-8: {error}.") from None
        for name, value in posted.items():
            values = value if isinstance(value, list) else [value]
            pairs += [(name, each) for each in values if each is not None]
    return Query(pairs)


def json_in(body: bytes, kind: type[T]) -> T:
    """A request's body, for the calls whose JSON is exactly a type's."""
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"this request cannot be read: {str(error)[:200]}.") from None


def parameter_at_fault(error: InputError) -> str | None:
    return str(error.key[0]).rstrip("_") if error.key else None


def parameter(field: Field) -> str:
    return field.name.rstrip("_")


def address(path: str, *parts: Pairs) -> str:
    query = urlencode([pair for part in parts for pair in part])
    return f"{path}?{query}" if query else path


def _value(field: Field, given: list[object]) -> object:
    if isinstance(field.shape, shapes.BoolType):
        given = [True if each == "" else each for each in given]  # As in ?cover
    given = [each for each in given if not (isinstance(each, str) and not each.strip())]
    return (given or None) if field.repeats else _only(field.name, given)


def _only(name: str, given: Sequence[object]) -> object:
    if any(each != given[0] for each in given):
        raise InputError("this is given more than once. Keep one.", (name,))
    return given[0] if given else None
