"""Posts: the clusters of places in which stands halt together."""

from enfilade.bots.tactics.place_sets import mask_of
from enfilade.game import Battle
from enfilade.game.advice.groups import nearby
from enfilade.table.spots import Spot

_PLACES_FOR_A_PLATOON = 4
_ABREAST_WIDTHS = 0.6  # This far to one side, a stand is out of its neighbour's line of fire.
_HALF_LINE_WIDTHS = 2.7  # Along a hedge or wall, from the middle of a post to its ends.


class Posts:
    """One in each area, one on each side of a line, and lone places. Its middle place names it."""

    def __init__(self, battle: Battle) -> None:
        self._battle, spots = battle, battle.places.spots
        clusters = self._in_areas() | self._along_lines()
        self.of = list(range(len(spots)))
        """By place: its post."""
        for post, places in clusters.items():
            for place in places:
                self.of[place] = post
        self.in_cover = [battle.gives_cover(spots[post]) for post in self.of]
        self.large = {
            post
            for post, places in clusters.items()
            if len(places) >= _PLACES_FOR_A_PLATOON
            and self.in_cover[post]
            and not spots[post].structure
        }
        """The posts that give cover to a whole platoon."""
        self._clusters = clusters
        self.places = [clusters.get(post) or (post,) for post in self.of]
        """By place: those of its post, from the middle outwards."""
        self.masks = [mask_of(places) for places in self.places]

    def with_neighbours(self, post: int) -> tuple[int, ...]:
        """The places of a post. A lone place borrows some from round about."""
        return self._clusters.get(post) or (post, *self._battle.cached(nearby, post))

    def _in_areas(self) -> dict[int, tuple[int, ...]]:
        """An area's first place is at its middle."""
        inside: dict[int, list[Spot]] = {}
        for spot in self._battle.places.spots:
            if spot.feature:
                inside.setdefault(spot.feature.number, []).append(spot)
        reach = 1.5 * self._battle.group_reach
        return {spots[0].index: _within(spots[0], spots, reach) for spots in inside.values()}

    def _along_lines(self) -> dict[int, tuple[int, ...]]:
        battle, clusters = self._battle, {}
        for line in (each for each in battle.table.features if battle.table.kind(each).linear):
            spots = [battle.places.spots[place] for place in battle.places.within[line.number]]
            left = [spot for spot in spots if not spot.feature and spot.touching[0] is line]
            while left:
                places = max((self._beside(spot, left) for spot in left), key=len)
                clusters[places[0]] = places
                left = [spot for spot in left if spot.index not in places]
        return clusters

    def _beside(self, middle: Spot, spots: list[Spot]) -> tuple[int, ...]:
        battle, reach = self._battle, _HALF_LINE_WIDTHS * self._battle.width
        near = [spot for spot in spots if abs(spot.z - middle.z) <= reach]
        same_side = [spot for spot in near if not battle.table.crossed(middle.point, spot.point)]
        return _within(middle, same_side, reach)


def _within(middle: Spot, spots: list[Spot], reach: float) -> tuple[int, ...]:
    inches = {spot.index: round(abs(spot.z - middle.z), 3) for spot in spots}
    return tuple(
        sorted((place for place in inches if inches[place] <= reach), key=inches.__getitem__)
    )


def firing_line(battle: Battle, post: int, target: int) -> list[int]:
    """The places of a post from which stands can all fire on a target."""
    seen, places = battle.places.sight[target], battle.cached(best_places, post, target, False)
    return _abreast(battle, [place for place in places if seen >> place & 1], target)


def best_places(battle: Battle, post: int, facing: int, staff: bool) -> tuple[int, ...]:
    """A post's places, best first: the middle and the rear for staff, and else a firing line."""
    spots, (middle, *others) = battle.places.spots, battle.cached(Posts).places[post]
    if not spots[middle].feature:
        return middle, *others
    others.sort(key=lambda place: round(abs(spots[place].z - spots[facing].z), 3), reverse=staff)
    if staff:
        return middle, *others
    others.sort(key=lambda place: not battle.places.sight[facing] >> place & 1)
    line = _abreast(battle, others, facing)
    return *line, *(place for place in others if place not in line), middle


def _abreast(battle: Battle, places: list[int], facing: int) -> list[int]:
    """Those of the places that are not in line with any before them, as seen from `facing`."""
    spots = battle.places.spots
    line: list[int] = []
    for place in places:
        here = spots[place].z
        ahead = spots[facing].z - here or 1
        # The imaginary part is inches to one side.
        offsets = ((spots[other].z - here) / ahead * abs(ahead) for other in line)
        if all(abs(offset.imag) > _ABREAST_WIDTHS * battle.width for offset in offsets):
            line.append(place)
    return line
