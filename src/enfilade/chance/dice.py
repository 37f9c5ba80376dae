"""What a rule may ask of its dice, and the sources that throw real faces."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from enfilade.chance.throws import Throw, Total
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.words import dice_text, number_of

Score = TypeVar("Score")
Item = TypeVar("Item", bound=Hashable)
Result = TypeVar("Result", bound=Hashable)
State = TypeVar("State", bound=Hashable)


class Dice(ABC):
    """A rule's only source of chance.

    To find exact odds a rule is run once for each way that it can go, so it must change
    nothing outside itself and must return something hashable.
    """

    @abstractmethod
    def throw(self, purpose: str, throw: Throw[Score], read: Callable[[Score], Result]) -> Result:
        """Throw dice and `read` their score. Scores that read alike are one branch of the odds."""

    def at_least(self, purpose: str, need: int, *, sides: int = 6) -> bool:
        """Whether one die shows `need` or more."""
        return self.throw(*_needing(purpose, need, sides))

    def fold(
        self, step: Callable[["Dice", State, Item], State], state: State, items: Iterable[Item]
    ) -> State:
        """Take a step for each item in turn. Unlike a loop, its odds merge equal states."""
        for item in items:
            state = step(self, state, item)
        return state

    def until(
        self, step: Callable[["Dice", State], State], state: State, done: Callable[[State], bool]
    ) -> State:
        """Repeat a step until done, which must come in the end. Its odds solve the chain."""
        while not done(state):
            state = step(self, state)
        return state


@lru_cache(maxsize=256)
def _needing(purpose: str, need: int, sides: int) -> tuple[str, Total, Callable[[int], bool]]:
    return f"{purpose}, needing {need}+", Total(1, sides), lambda die: die >= need


class Thrown(Struct, frozen=True, gc=False):
    """One throw as it fell."""

    purpose: str
    throw: Throw[Any]
    faces: tuple[int, ...]


class RolledDice(Dice):
    """Dice that fall one way. `thrown` lists each throw so far."""

    def __init__(self) -> None:
        self.thrown: list[Thrown] = []

    @abstractmethod
    def faces_for(self, purpose: str, throw: Throw[Any]) -> tuple[int, ...]: ...

    def throw(self, purpose: str, throw: Throw[Score], read: Callable[[Score], Result]) -> Result:
        faces = self.faces_for(purpose, throw) if throw.count else ()
        if faces:
            self.thrown.append(Thrown(purpose, throw, faces))
        return read(throw.score(faces))

    def finish(self) -> None:
        """Say that the rule has had all its throws."""


class RandomDice(RolledDice):
    """Random dice. The same seed gives the same faces."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        # Of all its methods, only random() is promised to repeat in every version of Python.
        self._random = random.Random(seed).random

    def faces_for(self, purpose: str, throw: Throw[Any]) -> tuple[int, ...]:
        draw, sides = self._random, throw.sides
        return tuple([int(draw() * sides) + 1 for _ in range(throw.count)])


class TooFewFacesError(InputError):
    """The rule wants another throw. A form can ask for it and try again with more faces."""

    def __init__(self, purpose: str, throw: Throw[Any], given: int, short: int) -> None:
        super().__init__(
            f"too few faces: {given} given, and {short} more needed for the next throw "
            f"({purpose}: {throw.count}d{throw.sides})."
        )
        self.purpose = purpose
        self.throw = throw


class GivenDice(RolledDice):
    """Dice already thrown at the table, in the order that the rule throws them."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self._faces = tuple(faces)
        self._used = 0

    def faces_for(self, purpose: str, throw: Throw[Any]) -> tuple[int, ...]:
        faces = self._faces[self._used : self._used + throw.count]
        if len(faces) < throw.count:
            _on_the_die(faces, throw.sides)  # "562" is a missing comma, not two missing dice.
            raise TooFewFacesError(purpose, throw, len(self._faces), throw.count - len(faces))
        self._used += throw.count
        return checked_faces(faces, throw)

    def finish(self) -> None:
        if spare := len(self._faces) - self._used:
            raise InputError(
                f"too many faces: {len(self._faces)} given, but the rule threw "
                f"{dice_text(self._used)}. Leave off the last {spare}."
            )


class AskedDice(RolledDice):
    """Real dice, asked for throw by throw, since later throws depend on earlier ones."""

    def __init__(self, ask: Callable[[str, Throw[Any]], Sequence[int]]) -> None:
        super().__init__()
        self._ask = ask

    def faces_for(self, purpose: str, throw: Throw[Any]) -> tuple[int, ...]:
        return checked_faces(self._ask(purpose, throw), throw)


def checked_faces(faces: Sequence[int], throw: Throw[Any]) -> tuple[int, ...]:
    """The faces, if these dice can show them."""
    if len(faces) != throw.count:
        raise InputError(f"expected {number_of(throw.count, 'face')}, but got {len(faces)}.")
    return _on_the_die(faces, throw.sides)


def _on_the_die(faces: Sequence[int], sides: int) -> tuple[int, ...]:
    # Most ten-sided dice print their 10 as 0.
    read = tuple(10 if face == 0 and sides == 10 else face for face in faces)
    for face in read:
        if type(face) is not int or not 1 <= face <= sides:
            raise InputError(
                f"a d{sides} cannot show {quoted(face)}. "
                f"Give faces from 1 to {sides}, with commas or spaces between them."
            )
    return read


def parse_faces(text: str) -> tuple[int, ...]:
    """Faces as typed: "5,6,2" or "5 6 2"."""
    words = text.replace(",", " ").replace(";", " ").split()
    for word in words:
        if not (word.isdecimal() and len(word) < 10):
            raise InputError(f"{quoted(word)} is not the face of a die. Write faces as 5,6,2.")
    return tuple(map(int, words))
