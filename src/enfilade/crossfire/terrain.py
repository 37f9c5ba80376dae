"""Kinds of terrain."""

from typing import Annotated

from msgspec import Meta

from enfilade.crossfire.pool import Pool
from enfilade.inputs.names import Entry


class Terrain(Entry, frozen=True, kw_only=True):
    """A kind of terrain."""

    bogs: Annotated[bool, Meta(description="Vehicles test on each move into or in it.")] = False
    bog_dice: Annotated[
        Pool | None, Meta(description="Its own bogging attack, in place of bogging.dice.")
    ] = None
