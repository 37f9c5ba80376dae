"""How often a careful attacker beats each solo enemy, on tables that are laid out by lot.

Run: python benchmarks/solo.py [games] [size of the sketch]

He knows only what his screen shows. He shells first, scouts with one squad, charges those whom he
is likely to beat, and takes his gambles in the order that gains most. He lays no smoke.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import median

from msgspec.structs import asdict

from enfilade.chance import RandomDice
from enfilade.crossfire.terms import SUPPRESSED
from enfilade.game.position.profiles import Profile
from enfilade.rulesets import load_rules
from enfilade.umpire.entries import Shoot
from enfilade.umpire.solo import SoloGame, moves, weighing
from enfilade.umpire.solo.entries import GoOn, HandOver, SoloEntry, SoloOrder
from enfilade.umpire.solo.sketch import START_LINE, Place
from enfilade.umpire.solo.suggestions import ENEMIES, OWN_FORCE, SuggestedForce, scattered
from enfilade.umpire.solo.tabletop import COMPUTER, PLAYER
from enfilade.web.umpire.solo.pacing import seconds_for_sample

ONE_MOVE = 2.3
UNSCOUTED = 0.6
"""His guess at the chance of getting into a feature that nobody has entered."""
Gambles = Iterator[tuple[float, float, SoloOrder]]


def ids(stands: list[Profile]) -> tuple[int, ...]:
    return tuple(each.id for each in stands)


class Attacker:
    def __init__(self, solo: SoloGame) -> None:
        self.solo, self.table, self.sketch = solo, solo.table, solo.sketch
        self.groups = self.table.groups(self.table.shown(PLAYER))
        self.foes = self.table.shown(COMPUTER)
        self.least = max(0.45 - 0.02 * solo.game.notebook.initiative, 0.05)
        """The chance for which he will move or charge. He grows bolder as the game goes on."""

    def entry(self) -> SoloEntry:
        if movers := self.solo.movers:
            shots = self.shots([self.table.profiles[each] for each in movers])
            return next((order for _, _, order in shots), GoOn())
        if all(map(self.holds, self.sketch.objectives)):
            return next(self.barrages(), HandOver())
        gambles = [*self.shots(self.foes), *self.rallies(), *self.charges(), *self.marches()]
        best = max(gambles, key=lambda each: each[1] * each[0] / (1.02 - each[0]), default=None)
        return next(self.barrages(), best[2] if best else HandOver())

    def place(self, stand: Profile) -> Place:
        return self.table.place(stand.id)

    def sees(self, stand: Profile, at: Place) -> bool:
        return self.table.sees(self.place(stand), at, guessing=True)

    def holds(self, at: Place) -> bool:
        return bool(self.holder(at)) and not self.table.shown(COMPUTER, at)

    def holder(self, at: Place) -> Profile | None:
        squads = (each for each in self.table.shown(PLAYER, at) if each.squad)
        return next((p for p in squads if self.table.note(p.id).status is not SUPPRESSED), None)

    def barrages(self) -> Iterator[SoloOrder]:
        for caller in (each for each in self.table.shown(PLAYER) if each.artillery):
            for foe in self.foes:
                clear = not (foe.staff or self.table.shown(PLAYER, self.place(foe)))
                barrage = self.table.barrage(caller.id, foe.id)
                if clear and self.sees(caller, self.place(foe)) and self.solo.game.allows(barrage):
                    yield SoloOrder("fire", (caller.id,), target=foe.id)

    def shots(self, foes: list[Profile]) -> Gambles:
        for group in self.groups:
            for foe in (each for each in foes if self.sees(group[0], self.place(each))):
                for firers in self.table.volleys(group, foe):
                    shot = weighing.prospect(self.table, self.table.shot(firers, foe.id))
                    if shot and shot.chance:
                        order = SoloOrder("fire", ids(firers), target=foe.id)
                        yield shot.chance, shot.harm / shot.chance, order

    def rallies(self) -> Gambles:
        for stand in self.table.shown(PLAYER):
            if status := self.table.note(stand.id).status:
                chance = weighing.chance_to_keep(self.table, self.table.rally(stand))
                yield chance, 0.7 if status is SUPPRESSED else 0.4, SoloOrder("rally", (stand.id,))

    def charges(self) -> Gambles:
        for group in self.groups:
            party = [p for p in group if self.table.can_move(p.id) and not p.never_charges]
            for foe in self.foes if any(each.squad for each in party) else ():
                here, there = self.place(party[0]), self.place(foe)
                if self.reaches(here, there) and (here == there or not self.guards(group)):
                    chance = weighing.chance_to_keep(self.table, self.table.melee(ids(party), foe))
                    chance *= self.chance_to_reach(party[0], there)
                    if chance > self.least:
                        yield chance, 3, SoloOrder("charge", ids(party), target=foe.id)

    def marches(self) -> Gambles:
        sketch, entered = self.sketch, {at for _, at in self.solo.game.notebook.entered}
        to_go = self.moves_to_go()
        for group in self.groups:
            here, fit = self.place(group[0]), [p for p in group if self.table.can_move(p.id)]
            squads = [each for each in fit if each.squad]
            overlooks = not squads and any(self.sees(group[0], self.place(f)) for f in self.foes)
            if not fit or self.guards(group) or (overlooks and here in sketch.features):
                continue
            for to in self.ways_on(here, to_go):
                known = to in entered or to not in sketch.theirs
                if movers := moves.fitting(self.table, fit if known else squads[:1] or fit, to):
                    chance = self.chance_to_reach(movers[0], to) * (1 if known else UNSCOUTED)
                    if (known or squads) and chance > self.least:
                        worth = 1 / (1 + to_go[to])
                        yield chance, worth, SoloOrder("move", ids(movers), to)

    def guards(self, group: list[Profile]) -> bool:
        """The first squad in an objective stays there, with its platoon."""
        here = self.place(group[0])
        return here in self.sketch.objectives and self.holder(here) in group

    def moves_to_go(self) -> dict[Place, int]:
        """From each feature to an objective that he does not hold, round any known mines."""
        sketch, mined = self.sketch, {each.where for each in self.solo.game.notebook.obstacles}
        found = {at: 0 for at in sketch.objectives if not self.holds(at)}
        for near in (queue := list(found)):
            for at in sketch.features:
                if at not in found and at not in mined and self.reaches(at, near):
                    found[at] = found[near] + 1
                    queue.append(at)
        return found

    def ways_on(self, here: Place, to_go: dict[Place, int]) -> Iterator[Place]:
        for at, left in to_go.items():
            nearer = left < to_go.get(here, len(to_go))
            if nearer and not self.table.shown(COMPUTER, at) and self.reaches(here, at):
                yield at

    def reaches(self, here: Place, there: Place) -> bool:
        sketch = self.sketch
        if here == START_LINE:
            return there in sketch.features and there not in sketch.theirs
        return sketch.apart(here, there) <= ONE_MOVE and not sketch.crossed(here, there)

    def chance_to_reach(self, mover: Profile, there: Place) -> float:
        way, chance = self.sketch.way(self.place(mover), there) or there, 1.0
        for group in self.table.groups(self.foes):
            if self.sees(group[0], way) or self.sees(group[0], there):
                for firers in self.table.volleys(group, mover):
                    shot = weighing.prospect(self.table, Shoot(ids(firers), mover.id))
                    chance *= 1 - shot.chance if shot else 1
        return chance


def played(enemy: SuggestedForce, size: int, seed: int, quiet: list[float]) -> SoloGame:
    """`quiet` gains the seconds that the computer took over each entry that revealed nothing."""
    luck, dice = Random(seed), RandomDice(seed)
    fields = {PLAYER: asdict(OWN_FORCE), COMPUTER: asdict(enemy), "start": "06:00", "end": "10:00"}
    solo = SoloGame.start(scattered(size, luck), fields, load_rules(), luck, "none")
    solo.record.trusting = True
    while not solo.game.notebook.ended:
        entry, start = Attacker(solo).entry(), time.process_time()
        solo.enter(entry, dice)
        if not any(each.topic == "reveal" for each in solo.news):
            quiet.append(time.process_time() - start)
    return solo


def main(games: int = 100, size: int = 6) -> None:
    quiet: list[float] = []
    print("| Enemy | The attacker wins | Loses on time | Loses by losses | Median initiatives |")
    print("|---|---|---|---|---|")
    for name, enemy in ENEMIES.items():
        ends = [played(enemy, size, seed, quiet).game.notebook for seed in range(games)]
        how = Counter(
            e.ended.how if e.ended.winner == COMPUTER else PLAYER for e in ends if e.ended
        )
        shares = " | ".join(f"{how[each] / games:.0%}" for each in (PLAYER, "time", "losses"))
        print(f"| {name} | {shares} | {median(each.initiative for each in ends):g} |", flush=True)
    longest = f"{1000 * max(quiet):.0f} ms, or {max(quiet) / seconds_for_sample():.0f} samples"
    print(f"\nThe longest thought that revealed nothing: {longest}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
