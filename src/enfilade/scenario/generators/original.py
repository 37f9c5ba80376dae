"""`generated:SEED`. Players have kept these tables by their seeds, so none may ever change."""

import json

from enfilade.scenario.generators.draws import Draws, tenths
from enfilade.scenario.generators.landscape import COUNTRIES, Landscape
from enfilade.scenario.generators.writing import key_lines
from enfilade.table.geometry import Point, ahead, along, bearing
from enfilade.table.pieces import as_points

SIDE = 48
_COVERED = 0.38
_BUILDINGS = ("Church", "Inn", "Mill", "Smithy", "School", "Dairy", "Manor", "Granary")
_ALLIES = ("British", "US", "Soviet")

_SCENARIO = """\
format = 1
title = "Generated table {seed}"
description = "A {attacker} company attacks through {country} to take a hamlet in {defender} hands."

[table]
width = {side}
depth = {side}

[terrain]
{terrain}

[clock]
start = "06:00"
end = "15:00"

[attacker]
nation = "{attacker}"
edge = "south"
zone = {{ depth = 8 }}
companies = 1
platoons = [
  {{ name = "1 Platoon", add = "HMG" }},
  {{ name = "2 Platoon", add = "HMG" }},
  {{ name = "Mortars", stands = "2 FO" }},
]

[attacker.wins_by]
holding = {{ features = {objectives}, count = 2 }}
killing = 7

[defender]
nation = "{defender}"
edge = "north"
zone = {{ depth = 24 }}
hidden = true
companies = 1
platoons = [{{ name = "3 Platoon", arrives = "10:00" }}, {{ name = "Mortars", stands = "FO" }}]

[defender.wins_by]
killing = 11
"""


def original(seed: int) -> str:
    draws = Draws(seed)
    country = draws.pick(list(COUNTRIES))
    land = Landscape(draws, SIDE, SIDE, "Wall" if country == "upland" else "Hedge")
    road = _road(land)
    if draws.between(0, 1) < 0.4:
        _stream(land, road)
    objectives = _hamlet(land, road)
    for _ in range(3 if country == "upland" else draws.pick((1, 2))):
        _scatter(land, "Hill", 10, margin=7)
    for _ in range(1_000):
        if land.covered >= _COVERED * SIDE**2:
            break
        _scatter(land, draws.pick(COUNTRIES[country]), 8, margin=2)
    ally = draws.pick(_ALLIES)
    attacker, defender = draws.pick(((ally, "German"), (ally, "German"), ("German", ally)))
    return _SCENARIO.format(
        seed=seed,
        side=SIDE,
        country=country,
        attacker=attacker,
        defender=defender,
        terrain="\n".join(key_lines(land.terrain)),
        objectives=json.dumps(objectives),
    )


def _scatter(land: Landscape, kind: str, largest: float, margin: float) -> None:
    between, far = land.draws.between, SIDE - margin
    points = [(between(margin, far), between(margin, far)) for _ in range(12)]
    room, at = max(zip(land.room_at(as_points(points)).tolist(), points, strict=True))
    land.fit_in_gap(kind, at, room, largest)


def _road(land: Landscape) -> list[Point]:
    draws = land.draws
    centre, swing = draws.between(17, 31), draws.pick((-1, 1))
    points = [
        (round(centre + swing * (-1) ** bend * draws.between(2, 5), 1), float(y))
        for bend, y in enumerate((SIDE, 38, 24, 10, 0))
    ]
    land.put("Road", points=points, width=1.6)
    return points


def _stream(land: Landscape, road: list[Point]) -> None:
    x, y = tenths(along(road[1], road[2], 0.5))
    swing = land.draws.pick((-1, 1))
    bends = ((0, -swing), (x - 10, swing), (x + 10, -swing), (SIDE, swing))
    wander = [(across, y + sign * land.draws.between(3, 5)) for across, sign in bends]
    points = [*wander[:2], (x - 4, y), (x + 4, y), *wander[2:]]
    land.put("Stream", points=[tenths(point) for point in points], width=1.8)
    land.covered += 1.8 * SIDE
    land.put("Bridge", at=(x, y), size=(2.2, 4.6), turn=round(bearing(road[1], road[2])))


def _hamlet(land: Landscape, road: list[Point]) -> list[str]:
    """Buildings that face the road in the defender's half. Three are the objectives."""
    draws, start, end = land.draws, road[2], road[3]
    heading, first = round(bearing(start, end)), int(draws.between(0, len(_BUILDINGS)))
    names: list[str] = []
    sites = (0.88, 90), (0.85, -90), (0.53, 90), (0.5, -90), (0.15, draws.pick((-90, 90)))
    for share, side in sites:
        at = tenths(ahead(along(start, end, share), heading + side, draws.between(3.6, 4.1)))
        name = _BUILDINGS[(first + len(names)) % len(_BUILDINGS)]
        if land.fit("Building", name=name, at=at, size=(3.2, 3.2), turn=heading):
            names.append(name)
    return names[:3]
