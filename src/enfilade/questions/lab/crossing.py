"""The crossing question: how many get through mines and bog, and at what cost."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from enfilade.analysis import crossing
from enfilade.crossfire import allowances, bogging
from enfilade.crossfire.hits import working_of
from enfilade.crossfire.situational.facts import Participant
from enfilade.crossfire.situational.vocabulary import SQUAD
from enfilade.crossfire.stands import MOST_STANDS, StandType
from enfilade.crossfire.terms import Status
from enfilade.inputs.errors import InputError, about
from enfilade.inputs.words import either, number_of
from enfilade.questions.crossfire import facts, situation
from enfilade.questions.crossfire.bogging import terrain_of
from enfilade.questions.crossfire.fire import FIRERS, firers_in
from enfilade.questions.crossfire.situation import Situated, ground_of
from enfilade.questions.question import Aftermath, Figure, Findings, Outcome, Posed, asks
from enfilade.rulesets import Settings

MOST_STAGES, MOST_COVERING = 12, 6
Stands = Annotated[int, Meta(ge=1, le=MOST_STANDS)]
Stages = Annotated[int, Meta(ge=0, le=MOST_STAGES)]

UNCHECKED = Aftermath("keeps_initiative", "Never loses the initiative", "Loses the initiative")


class Crossing(Situated, frozen=True, kw_only=True):
    """Squads or vehicles cross minefields or bogging terrain, rallying when they must."""

    command = "crossing"
    title = "Crossing"
    procedures = ("minefield", "bog", "unbog", "rally", "fire")

    squads: Annotated[Stands | None, asks("How many squads cross.", example="3")] = None
    vehicles: Annotated[Stands | None, asks("How many vehicles cross, in place of squads.")] = None
    fields: Annotated[
        Stages | None, asks("Minefield sections, one behind another. One, if there is no bog.")
    ] = None
    boggy_moves: Annotated[
        Stages | None, asks("Moves that a vehicle must make in bogging terrain, before any mines.")
    ] = None
    terrain: Annotated[str | None, asks("The bogging terrain.", names=("terrain",))] = None
    bog_dice: Annotated[facts.DiceText | None, asks("Balagan's rule: its bogging dice.")] = None
    quality: facts.TroopQuality = "regular"
    commander: facts.Commander = 0
    covering_fire: Annotated[
        str | None, asks('Who fires at squads in the mines, such as "hmg".', names=FIRERS)
    ] = None
    cover: Annotated[bool, asks("The squads have cover from that fire.")] = False
    seen: Annotated[bool, asks("An enemy who does not fire can see them as they rally.")] = False
    crossers_are: situation.CrossersAre = ()
    firers_are: situation.FirersAre = ()
    range: situation.Range = None

    def pose(self, rules: Settings) -> Posed:
        if self.squads and self.vehicles:
            raise InputError("give squads or vehicles, not both.", ("vehicles",))
        count, approach = self.squads or self.vehicles or 1, self._approach(rules)
        noun = "vehicle" if approach.vehicles else "squad"
        journey = crossing.CrossingChain(rules, approach)

        def solve(exact: bool | None) -> Findings:
            crossed = journey.solve(count, exact)
            outcomes = {
                Outcome(str(n), f"{n} across"): crossed.across[n]
                for n in reversed(range(count + 1))
            }
            mean = sum(n * chance for n, chance in enumerate(crossed.across))
            stuck = f"A {noun} can be stuck for ever, and then is not across."
            return Findings(
                outcomes=outcomes,
                ranked=count > 1,
                aftermath={UNCHECKED: crossed.unchecked},
                figures=[
                    Figure("mean_across", f"Mean {noun}s across", mean),
                    Figure("mean_initiatives", "Mean initiatives lost", crossed.initiatives_lost),
                ],
                notes=[stuck] if crossed.initiatives_lost is None else [],
            )

        return Posed(_working(rules, approach, journey, number_of(count, noun)), solve)

    def _approach(self, rules: Settings) -> crossing.Approach:
        boggy = self.terrain is not None or self.bog_dice is not None
        moves = int(boggy) if self.boggy_moves is None else self.boggy_moves
        fields = int(not moves) if self.fields is None else self.fields
        vehicles = bool(self.vehicles or (moves and not self.squads))
        if moves and not vehicles:
            raise InputError("only vehicles bog. Give vehicles in place of these.", ("squads",))
        if not (moves or fields):
            raise InputError("there is nothing to cross. Give 1 or more.", ("fields",))
        dice = None if self.bog_dice is None else str(facts.pool_of(self.bog_dice, "bog_dice"))
        words = (*(["vehicle"] if vehicles else SQUAD), self.quality, *self.crossers_are)
        return crossing.Approach(
            fields=fields,
            boggy_moves=moves,
            terrain=terrain_of(rules, self.terrain, dice),
            covering=self._covering(rules, vehicles) if fields else (),
            cover=self.cover,
            seen=self.seen,
            vehicles=vehicles,
            quality=self.quality,
            commander=self.commander,
            described=rules.participant(*words, terrain=ground_of(None, self.cover)),
            circumstances=replace(self.circumstances(), inches=self.range),
        )

    def _covering(
        self, rules: Settings, vehicles: bool
    ) -> tuple[tuple[StandType, Participant], ...]:
        if not self.covering_fire:
            return ()
        with about("covering_fire"):
            if vehicles:
                raise InputError("this is for squads. For a gun against a tank, ask about a duel.")
            firers = firers_in(self.covering_fire, rules)
            if len(firers) > MOST_COVERING:
                raise InputError(f"that makes {len(firers)}, and the limit is {MOST_COVERING}.")
        return tuple((kind, rules.participant(*words, *self.firers_are)) for kind, words in firers)


def _working(
    rules: Settings, approach: crossing.Approach, journey: crossing.CrossingChain, who: str
) -> list[str]:
    stages, lines, rallies = [], [], False
    if approach.boggy_moves:
        stages.append(f"{number_of(approach.boggy_moves, 'move')} of bogging terrain")
        (test,) = bogging.bog_working(
            rules.bogging, rules.fire, approach.terrain, journey.bog_changes
        )
        lines.append(f"{test}; once free it tests again")
        rallies = rules.bogging.system == "hit-dice"
        if not rallies:
            (freeing,) = bogging.unbog_working(rules.bogging, journey.unbog_changes)
            lines.append(f"Bogged: {freeing}")
        if most := allowances.moves_of(rules.movement, rules.armour, None):
            actions = number_of(most, "action")
            lines.append(f"A vehicle has {actions} an initiative, and then its side must pass")
    if approach.fields:
        mines = journey.mines
        once = mines.rules.reading == "once"
        stages.append(number_of(approach.fields, "minefield"))
        lines.append(f"{mines.working[0]}, {'once' if once else 'in-through-out'}")
        rallies = rallies or mines.hit_dice is not None
    if rallies:
        lines += journey.rallying(Status.SUPPRESSED).working
    for number, volley in enumerate(journey.volleys):
        when = "If that misses" if number else "Covering fire"
        lines.append(f"{when}: {'; with '.join(working_of(volley))}")
    if journey.volleys:
        lines.append("It is reactive fire only, and a miss is NO FIRE until the initiative passes")
    return [f"{who}, one at a time, through {either(stages, 'and')}", *lines]
