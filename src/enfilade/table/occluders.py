"""Rules out most long lines at a glance, before any is put to the pieces one by one."""

import numpy as np

from enfilade.table.columns import Flags
from enfilade.table.kernel import Complexes
from enfilade.table.pieces import Piece

_SECTORS = 512
_PER_RADIAN = _SECTORS / (2 * np.pi)


class Occluders:
    """Areas that stop every line which passes through their cores, if neither end is in them."""

    def __init__(self, pieces: list[Piece]) -> None:
        self._middles = np.array([each.middle for each in pieces], complex)
        self._inner = np.sqrt([each.core for each in pieces])
        self._outer = np.abs([each.extent for each in pieces])

    def may_pass(self, starts: Complexes, ends: Complexes) -> Flags:
        """For every start, by row, the ends that are not surely behind an occluder."""
        lines = ends - starts[:, None]
        sectors = np.floor(np.angle(lines) * _PER_RADIAN).astype(np.intp) % _SECTORS
        return np.abs(lines) <= np.take_along_axis(self._horizons(starts), sectors, axis=1)

    def _horizons(self, starts: Complexes) -> np.ndarray:
        """For each start and sector, the far side of the nearest occluder that fills it."""
        ways = self._middles - starts[:, None]
        start, area = np.nonzero(np.abs(ways) > self._outer)
        inches, bearing = np.abs(ways[start, area]), np.angle(ways[start, area])
        spread = np.arcsin(self._inner[area] / inches)
        first = np.ceil((bearing - spread) * _PER_RADIAN).astype(np.intp)
        counts = np.maximum(np.floor((bearing + spread) * _PER_RADIAN).astype(np.intp) - first, 0)
        # Each pair of a start and an occluder is repeated for every sector that it fills.
        pair = np.arange(len(counts)).repeat(counts)
        sectors = np.arange(len(pair)) + (first - counts.cumsum() + counts)[pair]
        horizons = np.full(len(starts) * _SECTORS, np.inf)
        far_sides = (inches + self._outer[area])[pair]
        np.minimum.at(horizons, start[pair] * _SECTORS + sectors % _SECTORS, far_sides)
        return horizons.reshape(-1, _SECTORS)
