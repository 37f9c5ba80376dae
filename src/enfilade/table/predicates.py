"""Every geometric test of sight, cover and moves, for one piece and one point or line.

A piece is an area, or one straight length of a line. Points are complex numbers. An area
includes its outline. What each kind of terrain does arrives as data, in the pieces.

Each test also takes arrays, and gives the same answers to the last bit. So it uses & and | for
`and` and `or`, and its only branch is `if flag is False`, a short cut that no array takes. The
costly part of a test is its loop over edges, which is skipped wherever `wanted` is false.
"""

import math

from enfilade.chance.kernels import helper
from enfilade.table.columns import Value, choose, least, total

SKY = 1_000
"""A level above every hill."""
NEVER = math.inf
"""The share of a line at which it meets something that it never meets."""
HAIR = 1e-9
_ON_EDGE = 1 << 20
"""More than any count of edges."""


@helper
def _not(flag: Value) -> Value:
    return flag ^ True


@helper
def _dot(origin: Value, a: Value, b: Value) -> Value:
    """The dot product of the ways from an origin to a and to b."""
    return (a.real - origin.real) * (b.real - origin.real) + (a.imag - origin.imag) * (
        b.imag - origin.imag
    )


@helper
def _side(a: Value, b: Value, point: Value) -> Value:
    """Positive on one side of the line through a and b, and negative on the other."""
    return (b.real - a.real) * (point.imag - a.imag) - (b.imag - a.imag) * (point.real - a.real)


@helper
def squared_distance(a: Value, b: Value) -> Value:
    east, south = b.real - a.real, b.imag - a.imag
    return east * east + south * south


@helper
def _ray_count(edge: Value, point: Value) -> Value:
    """1 if a ray from the point crosses the edge, and `_ON_EDGE` more if the point is on it."""
    p, q = edge.start, edge.end
    side = _side(p, q, point)
    straddles = (p.imag > point.imag) != (q.imag > point.imag)
    on_edge = (side == 0) & (_dot(point, p, q) <= 0)
    return (straddles & ((side > 0) == (q.imag > p.imag))) + on_edge * _ON_EDGE


@helper
def _squared_gap(edge: Value, point: Value) -> Value:
    p, q = edge.start, edge.end
    length = squared_distance(p, q)
    share = _dot(p, point, q) / (length + (length == 0))
    share = share * ((share > 0) & (share < 1)) + (share >= 1)
    east = point.real - p.real - share * (q.real - p.real)
    south = point.imag - p.imag - share * (q.imag - p.imag)
    return east * east + south * south


@helper
def _astride(edge: Value, a: Value, b: Value) -> Value:
    """Whether the edge meets the line through a and b, continued both ways."""
    return _side(a, b, edge.start) * _side(a, b, edge.end) <= 0


@helper
def _cuts(edge: Value, a: Value, b: Value) -> Value:
    """Whether the line from a to b meets the edge, other than by running along it."""
    p, q = edge.start, edge.end
    start, end = _side(p, q, a), _side(p, q, b)
    return _astride(edge, a, b) & (start * end <= 0) & (start != end)


@helper
def _cut_at(edge: Value, a: Value, b: Value, after: Value) -> Value:
    if _astride(edge, a, b) is False:
        return NEVER
    start, end = _side(edge.start, edge.end, a), _side(edge.start, edge.end, b)
    share = start / (start - end + (start == end))
    return choose(_cuts(edge, a, b) & (share > after), share, NEVER)


@helper
def near(piece: Value, a: Value, b: Value) -> Value:
    """A quick test that most pieces fail: does the line from a to b meet this one's box?"""
    east, south = (b.real - a.real) * 0.5, (b.imag - a.imag) * 0.5
    x, y = piece.middle.real - (a.real + east), piece.middle.imag - (a.imag + south)
    wide, deep, across, down = piece.extent.real, piece.extent.imag, abs(east), abs(south)
    return (
        (abs(east * y - south * x) <= across * deep + down * wide)
        & (abs(x) - across <= wide)
        & (abs(y) - down <= deep)
    )


@helper
def in_box(piece: Value, point: Value, margin: Value) -> Value:
    middle, extent = piece.middle, piece.extent
    return (abs(point.real - middle.real) <= extent.real + margin) & (
        abs(point.imag - middle.imag) <= extent.imag + margin
    )


@helper
def inside(wanted: Value, piece: Value, edges: Value, point: Value) -> Value:
    wanted = wanted & in_box(piece, point, 0.0) & _not(piece.linear)
    if wanted is False:
        return False
    surely = squared_distance(piece.middle, point) < piece.core
    count = total(wanted & _not(surely), _ray_count, piece, edges, point)
    return (wanted & surely) | (count & 1 == 1) | (count >= _ON_EDGE)


@helper
def clearance(wanted: Value, piece: Value, edges: Value, point: Value) -> Value:
    """The square of the distance to the nearest edge."""
    return least(wanted, _squared_gap, piece, edges, point)


@helper
def touches(wanted: Value, piece: Value, edges: Value, point: Value) -> Value:
    if wanted is False:
        return False
    wanted = wanted & in_box(piece, point, piece.touch)
    return clearance(wanted, piece, edges, point) <= piece.touch * piece.touch


@helper
def _through_core(piece: Value, a: Value, b: Value) -> Value:
    length, ahead = squared_distance(a, b), _dot(a, b, piece.middle)
    aside = _side(a, b, piece.middle)
    return (aside * aside < piece.core * length) & (ahead > 0) & (ahead < length)


@helper
def meets(wanted: Value, piece: Value, edges: Value, a: Value, b: Value) -> Value:
    """Whether the line from a to b is anywhere in or on the piece, if neither end is inside it."""
    if wanted is False:
        return False
    surely = _through_core(piece, a, b)
    return (wanted & surely) | (total(wanted & _not(surely), _cuts, piece, edges, a, b) > 0)


@helper
def crossing(wanted: Value, piece: Value, edges: Value, a: Value, b: Value, after: Value) -> Value:
    """The share of the way from a to b at which the line next meets the piece's edges."""
    return least(wanted, _cut_at, piece, edges, a, b, after)


@helper
def comes_first(a: Value, b: Value) -> Value:
    """A sight line's ends are sorted, so that rounding cannot let one see without being seen."""
    return (a.real < b.real) | ((a.real == b.real) & (a.imag <= b.imag))


@helper
def hides(piece: Value, edges: Value, a: Value, b: Value) -> Value:
    """Whether a piece comes between two stands that are not high enough to see over it."""
    holds_a, holds_b = inside(True, piece, edges, a), inside(True, piece, edges, b)
    sunken = piece.rise < 0
    crossed = meets(_not(holds_a | holds_b | sunken), piece, edges, a, b)
    over_the_lip = sunken & (holds_a != holds_b)
    # A stand sees over a line that it is against, and into a depression from its lip.
    lined = crossed & piece.linear
    if (lined | over_the_lip) is False:
        return crossed
    peers = touches(lined | (over_the_lip & holds_b), piece, edges, a)
    peers = peers | touches(lined | (over_the_lip & holds_a), piece, edges, b)
    return (crossed | over_the_lip) & _not(peers)


@helper
def shelters(piece: Value, edges: Value, firer: Value, target: Value) -> Value:
    """Whether a piece is cover from a firer who is not high enough to fire over it."""
    lined = touches(piece.linear, piece, edges, target)
    return meets(lined, piece, edges, firer, target) | inside(True, piece, edges, target)


@helper
def entry(piece: Value, edges: Value, a: Value, b: Value) -> Value:
    """Where a move first meets a piece that it did not start in. Grazing a corner is nothing."""
    share = crossing(_not(inside(True, piece, edges, a)), piece, edges, a, b, -1.0)
    passes = (share < NEVER) & _not(piece.linear)
    if passes is False:
        return share
    passes = passes & _not(inside(passes, piece, edges, b))
    grazes = passes & (crossing(passes, piece, edges, a, b, share + HAIR) == NEVER)
    return choose(grazes, NEVER, share)


@helper
def goes_through(piece: Value, edges: Value, a: Value, b: Value) -> Value:
    """Whether a move goes into an area and out again, which no other piece can make legal."""
    outside = _not(inside(True, piece, edges, a) | inside(True, piece, edges, b))
    deep = _through_core(piece, a, b)
    enters = crossing(outside & _not(deep), piece, edges, a, b, -1.0)
    return (outside & deep) | (crossing(enters < NEVER, piece, edges, a, b, enters + HAIR) < NEVER)


@helper
def halt(
    piece: Value, edges: Value, a: Value, b: Value, inches: Value, barred: Value, first: Value
) -> Value:
    """The share of a move at which a piece stops it. It enters its first area at `first`."""
    share = entry(piece, edges, a, b)
    passable = (share < NEVER) & _not(barred)
    if passable is False:
        return share
    # Crossing a line is a move of its own, which ends against its far side.
    climbs = touches(passable & piece.linear, piece, edges, a)
    enters = passable & _not(piece.linear) & (share <= first + HAIR)
    ends_there = touches(climbs, piece, edges, b) | inside(enters, piece, edges, b)
    leaves = crossing(enters & _not(ends_there), piece, edges, a, b, share + HAIR)
    over = share + piece.touch / (inches + (inches == 0))
    return choose(ends_there, NEVER, choose(climbs, over, choose(enters, leaves, share)))
