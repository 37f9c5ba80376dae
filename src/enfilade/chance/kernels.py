"""Runs one numeric function either as plain Python or compiled.

Given lists, a kernel runs as it is written, on floats or fractions, and nothing heavy is imported.
Given NumPy arrays, it is compiled by Numba, which takes half a second to load.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
Row = Any
"""A list, or a NumPy array."""

_helpers: list[Callable[..., Any]] = []


def filled(count: int, value: Any) -> Row:
    """A new row of the kind that the running kernel works in."""
    return [value] * count


def helper(function: F) -> F:
    """Marks a function that kernels call. It must make no new row.

    Keep it in its kernels' file, which is the one that Numba's cache watches for changes.
    """
    _helpers.append(function)
    return function


def suited_to(row: Row, kernel: F) -> F:
    """The kernel, in the form that suits rows like this one."""
    return kernel if isinstance(row, list) else cast(F, _with_helpers(kernel))


def compiled(kernel: F, **options: Any) -> F:
    """The kernel compiled on first use, and cached on disk."""
    import numba

    options["error_model"] = "numpy"
    try:
        return cast(F, numba.njit(cache=True, **options)(kernel))
    except RuntimeError:  # Neither the package's folder nor the user's cache can be written.
        return cast(F, numba.njit(**options)(kernel))


@cache
def _with_helpers(kernel: Callable[..., Any]) -> Callable[..., Any]:
    from numba.extending import register_jitable

    _compile_filled()
    while _helpers:
        register_jitable(forceinline=True, error_model="numpy", _nrt=False)(_helpers.pop())
    return compiled(kernel)


@cache
def _compile_filled() -> None:
    import numpy as np
    from numba.extending import overload

    overload(filled)(lambda count, value: lambda count, value: np.full(count, value))
