"""Times the web app on loopback: start-up, and single rolls for one client and for twenty.

Run: python benchmarks/web.py

The clients share the machine with the server. Questions are drawn at random from the everyday
ones, so most repeat, as they do at a table, and the API answers those from memory. "All new" asks
the slowest single roll, and never the same one twice. With no pause, twenty clients keep the
server full, so each waits for the other nineteen. The last column is the 95th percentile over
the target of 20 ms.
"""

import asyncio
import random
import re
import statistics
import time
from collections.abc import Iterator
from itertools import count
from urllib.parse import urlencode

from sites import served

REQUESTS = 2_000
TARGET_MS = 20
HEAVY = "/api/firefight?attacker=12+rifle,4+hmg&defender=12+rifle,4+hmg"
GUNS = ("Pz IV", "Panther", "Tiger", "Sherman", "Firefly", "T-34")


def everyday(prefix: str) -> Iterator[str]:
    draw = random.Random(1)

    def flags(*names: str) -> dict[str, str]:
        return {name: "true" for name in names if draw.random() < 0.3}

    while True:
        firers = f"{draw.randint(1, 3)} {draw.choice(('rifle', 'hmg', 'smg'))}"
        shot = {"weapon": draw.choice(GUNS), "target": draw.choice(GUNS), "range": 10}
        question, facts = draw.choice(
            [
                ("fire", {"by": firers, **flags("cover", "target_suppressed")}),
                ("anti-tank", shot | flags("cover")),
                ("minefield", flags("vehicle")),
                ("rally", {"quality": draw.choice(("green", "veteran")), **flags("unseen")}),
                ("close-combat", {"modifier": draw.randint(-3, 3)}),
            ]
        )
        rules = draw.choice(("standard", "balagan", "napnuts"))
        yield f"{prefix}/{question}?{urlencode(facts | {'rules': rules})}"


def all_new() -> Iterator[str]:
    for n in count(1):
        yield f"/api/odds/anti-tank?weapon=Tiger&target=Sherman&range={n / 1000}&rules=napnuts"


async def fetch(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: str) -> None:
    writer.write(f"GET {address} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    head = await reader.readuntil(b"\r\n\r\n")
    body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
    if not head.startswith(b"HTTP/1.1 200"):
        raise SystemExit(f"{address}: {body[:300]}")


async def load(port: int, addresses: Iterator[str], clients: int, pause: float, total: int) -> str:
    waits: list[float] = []

    async def client(draw: random.Random) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for _ in range(total // clients):
            await asyncio.sleep(pause * 2 * draw.random())
            start = time.perf_counter()
            await fetch(reader, writer, next(addresses))
            waits.append(1000 * (time.perf_counter() - start))
        writer.close()

    await asyncio.gather(*(client(random.Random(n)) for n in range(clients)))
    slow = statistics.quantiles(waits, n=20)[-1]
    return f"{statistics.median(waits):8.1f} {slow:8.1f} {slow / TARGET_MS:8.2f}"


async def measure(port: int, started: float) -> None:
    await fetch(*await asyncio.open_connection("127.0.0.1", port), "/api/odds/fire?dice=4")
    print(f"First answer, from the command: {time.perf_counter() - started:.2f} s\n")
    await asyncio.sleep(2)  # The first worker process is starting.
    api, rolls, pages = map(everyday, ("/api/odds", "/api/roll", "/odds"))
    new = all_new()
    print(f"{'Milliseconds':52} {'median':>8} {'95%':>8} {'ratio':>8}")
    for name, *how in (
        ("API, 1 client", api, 1, 0, REQUESTS // 4),
        ("API, 20 clients, no pause", api, 20, 0, REQUESTS),
        ("API, all new, 1 client", new, 1, 0, REQUESTS // 4),
        ("API, all new, 20 clients, 5 a second each", new, 20, 0.2, REQUESTS // 4),
        ("API, all new, 20 clients, no pause", new, 20, 0, REQUESTS),
        ("API, rolling dice, 20 clients, 5 a second each", rolls, 20, 0.2, REQUESTS // 4),
        ("API, rolling dice, 20 clients, no pause", rolls, 20, 0, REQUESTS),
        ("Whole page, 1 client", pages, 1, 0, REQUESTS // 4),
        ("Whole page, 20 clients, 2 a second each", pages, 20, 0.5, REQUESTS // 10),
    ):
        print(f"{name:52} {await load(port, *how)}")
    heavy = asyncio.create_task(fetch(*await asyncio.open_connection("127.0.0.1", port), HEAVY))
    figures = await load(port, api, 20, 0.2, REQUESTS // 10)
    ended = " (it ended first)" if heavy.done() else ""
    print(f"{'API, 20 clients, 5 a second, beside a firefight':52} {figures}{ended}")
    heavy.cancel()


def main() -> None:
    started = time.perf_counter()
    with served() as (_, port):
        asyncio.run(measure(port, started))


if __name__ == "__main__":
    main()
