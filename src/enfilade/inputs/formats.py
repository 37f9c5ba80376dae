"""Refuses what a later release saved, before its new keys can be taken for mistakes."""

from collections.abc import Mapping

from enfilade.inputs.errors import InputError, about
from enfilade.inputs.names import match
from enfilade.inputs.typed import read


def check_format(document: Mapping[str, object], known: int) -> None:
    """A document that names no format is taken to be in the known one."""
    with about("format"):
        for key, value in document.items():
            if match(key, ["format"]) and (version := read(value, int)) != known:
                fix = "Update Enfilade." if version > known else f"Write format = {known}."
                raise InputError(
                    f"this version of Enfilade reads format {known}, not {version}. {fix}"
                )
