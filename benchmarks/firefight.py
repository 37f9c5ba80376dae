"""Firefights as whole processes with warm caches, beside Storm and icepool.

python benchmarks/firefight.py

The peers get equal forces in random play, firing singly, with the defender in cover. They find
only the winner's chance; Enfilade also finds the survivors and the length.
"""

import json
import sys
from pathlib import Path

from timing import ENFILADE, median_run, run

PEERS = str(Path(__file__).with_name("firefight_peers.py"))
RACES = [(9, 3, "storm"), (12, 4, "storm"), (3, 1, "storm-exact"), (2, 1, "icepool")]
UNOPPOSED = [
    ("3 rifle, hmg", "3 rifle, hmg"),
    ("3 rifle, hmg", "3 rifle, hmg", "--exact"),
    ("9 rifle, 3 hmg", "9 rifle, 3 hmg", "--defender-cover"),
    ("4 veteran rifle, 3 smg, 2 hmg", "5 green rifle, 2 hmg", "--defender-bunker"),
    ("6 rifle, 3 smg, 2 hmg", "4 rifle, 2 veteran rifle, hmg", "--play", "random"),
    ("10 rifle, 2 hmg", "8 rifle, 3 hmg", "--set", "fire.hit_on=6", "--play", "random"),
]


def main() -> None:
    print(f"{'A side':20}{'Peer':13}{'Seconds':>9}{'Peer':>8}{'Faster':>9}{'MB':>7}{'Peer':>7}")
    for rifles, hmgs, peer in RACES:
        force = f"{rifles} rifle, {hmgs} hmg"
        facts = ["--defender-cover", "--play", "random", "--firegroup", "1", "--json"]
        facts += [] if peer == "storm" else ["--exact"]
        ours = median_run(*ENFILADE, "firefight", force, force, *facts)
        command = (sys.executable, PEERS, peer, str(rifles), str(hmgs))
        theirs = median_run(*command) if peer == "storm-exact" else run(*command)
        wins = json.loads(ours.output)["outcomes"]["attacker"]["p"]
        assert abs(wins - float(theirs.output.split()[-1])) < 1e-6
        print(
            f"{force:20}{peer:13}{ours.seconds:9.2f}{theirs.seconds:8.2f}"
            f"{theirs.seconds / ours.seconds:8.1f}x{ours.megabytes:7.0f}{theirs.megabytes:7.0f}"
        )
    print("\nWith no peer, in best play unless it says otherwise")
    for facts in UNOPPOSED:
        ours = median_run(*ENFILADE, "firefight", *facts, "--json", times=3)
        print(f"{ours.seconds:6.2f} s {ours.megabytes:5.0f} MB  {' | '.join(facts)}")


if __name__ == "__main__":
    main()
