"""The one error that bad input raises, and how it says where the fault is."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Self, TypeVar

T = TypeVar("T")
Key = tuple[str | int, ...]
"""The way to a value: table and field names, and positions in lists counted from 1."""
MOST_MISTAKES = 50


class InputError(Exception):
    """Something that a player gave is wrong. The message names the cause and the fix.

    `key` is the way to the value at fault, so that a form can show `problem` beside its field.
    `tip` gives the flag, setting or syntax that mends it, for those who type commands and files.
    `others` are further mistakes in the same input.
    """

    def __init__(
        self,
        problem: str,
        key: Key = (),
        place: str | None = None,
        tip: str = "",
        others: tuple["InputError", ...] = (),
    ) -> None:
        super().__init__(problem, key, place, tip, others)
        self.others = others
        self.problem = problem
        self.tip = tip
        self.key = key
        self.place = dotted(key) if place is None else place

    def __str__(self) -> str:
        return f"{self.message} {self.tip}" if self.tip else self.message

    @property
    def message(self) -> str:
        """The place and the problem, without the tip."""
        return f"{self.place}: {self.problem}" if self.place else self.problem

    @property
    def all(self) -> tuple["InputError", ...]:
        """Every mistake that was found, each on its own."""
        return (InputError(self.problem, self.key, self.place, self.tip), *self.others)

    def under(self, *key: str | int) -> "InputError":
        """The same error, about a value that lies under `key`."""
        if self.place != dotted(self.key):
            return self  # It already names a file of its own.
        others = tuple(each.under(*key) for each in self.others)
        return InputError(self.problem, (*key, *self.key), tip=self.tip, others=others)

    def found_in(self, source: str) -> "InputError":
        """The same error, naming the file or option that held the value."""
        place = f"{source}: {self.place}" if self.place else source
        others = tuple(each.found_in(source) for each in self.others)
        return InputError(self.problem, self.key, place, self.tip, others)


class Mistakes:
    """Gathers input errors, and raises them as one when its `with` block ends.

    It drops those that `follow` from mistakes that it was given at the start.
    """

    def __init__(
        self, given: Iterable[InputError] = (), follow: Callable[[InputError], bool] | None = None
    ) -> None:
        self._found, self._follow = list(given), [follow] if follow else []

    def __len__(self) -> int:
        return len(self._found)

    def __iter__(self) -> Iterator[InputError]:
        return iter(self._found)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, InputError) and self._found:
            self._add(error)
        elif error:
            return
        if self._found:
            first, *others = self._found[:MOST_MISTAKES]
            raise InputError(first.problem, first.key, first.place, first.tip, tuple(others))

    def note(self, error: InputError) -> None:
        """Past the limit it gives up, so that a hopeless file is refused quickly."""
        if len(self._found) >= MOST_MISTAKES:
            raise error
        self._add(error)

    def overlook(self, follow: Callable[[InputError], bool]) -> None:
        """From now on, also drop those that `follow` from the mistakes so far."""
        self._follow.append(follow)

    def _add(self, error: InputError) -> None:
        self._found += (each for each in error.all if not any(test(each) for test in self._follow))

    @contextmanager
    def noted(self, *key: str | int) -> Iterator[None]:
        """Note any input error raised inside as being about `key`, and go on after the block."""
        try:
            yield
        except InputError as error:
            self.note(error.under(*key))


class IllegalActionError(InputError):
    """The rules forbid this. The message gives the rule."""


def forbid(refusal: str | None) -> None:
    """Raise a rule's refusal, if it has made one."""
    if refusal:
        raise IllegalActionError(refusal)


@contextmanager
def about(*key: str | int) -> Iterator[None]:
    """Say that any input error raised inside is about a value under `key`."""
    try:
        yield
    except InputError as error:
        raise error.under(*key) from None


@contextmanager
def found_in(source: str) -> Iterator[None]:
    """Name `source`, such as a file, in any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise error.found_in(source) from None


def listed(key: Key, items: Sequence[T]) -> Iterator[tuple[Key, T]]:
    """Each item with its key. A list of one needs no brackets, so that key has no position."""
    for position, item in enumerate(items, 1):
        yield (key if len(items) == 1 else (*key, position)), item


def dotted(key: Key) -> str:
    """A key as players can type it back: ("vehicles", "Pz IV", "size") is vehicles.pz-iv.size."""
    parts = (
        f"[{part}]"
        if isinstance(part, int)
        else "." + "-".join(re.findall(r"\w+", spelt_out(part).lower()))
        for part in key
    )
    return "".join(parts).removeprefix(".")


def spelt_out(name: str) -> str:
    """A name with any last plus as a word, since that alone tells "Rifle+" from "Rifle"."""
    return f"{name} plus" if name.rstrip(") ").endswith("+") and name.strip("(+) ") else name


def quoted(value: object) -> str:
    """A player's value, short and printable, for use in a message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**15:
        return "a huge number"
    text = "".join(letter if letter.isprintable() else "?" for letter in str(value)[:61])
    text = text if len(text) <= 60 else text[:57] + "..."
    return f'"{text}"' if isinstance(value, str) else text
