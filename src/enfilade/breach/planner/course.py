"""Every way that a breach can go, listed one unit's go at a time.

A whole turn of six units can fall in thousands of ways, but each go in only a few.
"""

from collections import defaultdict
from collections.abc import Callable

from enfilade.breach.planner.goes import Goes
from enfilade.breach.planner.orders import Place
from enfilade.breach.state import State, Status
from enfilade.chance import progress
from enfilade.chance.sweeps import Links

OPENS, BEATEN, LOSES = range(3)
"""Events are numbered. `LOSES + n` is the loss of the nth of the drill's `kinds` of unit."""


class Course:
    """A graph whose nodes are the moments at which a unit is about to have its go.

    It is not followed past the start of a turn that `hand_over` takes up.
    """

    def __init__(self, goes: Goes, hand_over: Callable[[State], bool] = lambda _: False) -> None:
        self._goes, self._drill, self._hand_over = goes, goes.drill, hand_over
        self.nodes: list[tuple[State, tuple[int, ...]]] = []
        """Each one's state, and the units that have yet to go in its turn."""
        self.turns: dict[State, int] = {}
        """The nodes at which a turn starts."""
        self.links = Links([], [], [])
        self.events: defaultdict[tuple[int, int], float] = defaultdict(float)
        """By node and event, the chance that it happens in that go."""
        self._known: dict[tuple[State, tuple[int, ...]], int] = {}
        self._explored = 0

    def enter(self, state: State) -> int:
        """The node for a turn that starts so. Everything that can follow is listed too."""
        first = self._turn(state)
        while self._explored < len(self.nodes):
            progress.report("Listing positions", len(self.turns))
            self._explore(self._explored)
            self._explored += 1
        return first

    def place(self, node: int) -> Place:
        """When the node's go comes in the turn, given that only the first unit has a job."""
        (state, (unit, *_)), orders = self.nodes[node], self._drill.orders
        tasks = orders.tasks(state) if self.turns.get(state) == node else None
        return orders.place(state, unit, tasks.jobs.get(unit) if tasks else None)

    def _explore(self, node: int) -> None:
        state, queue = self.nodes[node]
        if not queue:
            return
        unit, rest = queue[0], queue[1:]
        before, behind = state.pieces[:unit], state.pieces[unit + 1 :]
        source, target, chances = self.links
        endings = self._goes.endings(state, unit)
        self._goes.budget.spend(len(endings))
        for (piece, lanes), chance in endings.items():
            after = State((*before, piece, *behind), lanes)
            if piece.status is Status.OUT:
                self.events[node, LOSES + self._drill.kind_of[unit]] += chance
            onward = self._known.get((after, rest))
            if onward is None:
                onward = self._known[after, rest] = self._follow(after, rest)
            if onward < 0:
                self.events[node, ~onward] += chance
            else:
                source.append(node)
                target.append(onward)
                chances.append(chance)

    def _follow(self, state: State, queue: tuple[int, ...]) -> int:
        """The node of the next unit with something to do, or ~event if the breach is over."""
        tasks = self._drill.orders.tasks(state)
        if tasks is None:
            return ~(OPENS if self._drill.setup.is_open(state) else BEATEN)
        for idle, unit in enumerate(queue):
            if not tasks.idles(unit, state.pieces[unit]):
                node = state, queue[idle:]
                if node not in self._known:
                    self._known[node] = len(self.nodes)
                    self.nodes.append(node)
                return self._known[node]
        return self._turn(self._drill.next_turn(state))

    def _turn(self, state: State) -> int:
        node = self.turns.get(state)
        if node is None:
            node = self.turns[state] = len(self.nodes)
            queue = () if self._hand_over(state) else tuple(self._drill.orders.sequence(state))
            self.nodes.append((state, queue))
        return node
