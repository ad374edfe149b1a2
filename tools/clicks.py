"""Plays quick battles through the window, as the normal computer would for both sides, and counts the inputs.

It fails if a game takes more than the goal on average, or if any choice could not be given.
"""

import os
import sys

import environment

if __name__ == "__main__":
    environment.enter()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from argparse import ArgumentParser
from collections import Counter
from functools import partial

from counting.battle import count_a_battle

from game.bot.workers import across_cores, cores

GOAL = 350


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--jobs", type=int, default=cores(), help="how many games to play at once")
    parser.add_argument("--one-at-a-time", action="store_true", help="confirm each squad's order by itself")
    parser.add_argument("--trace", action="store_true", help="print every input, and play one game at a time")
    args = parser.parse_args()
    if args.games < 1 or args.jobs < 1:
        parser.error("--games and --jobs must be at least 1")
    play = partial(count_a_battle, one_at_a_time=args.one_at_a_time, is_traced=args.trace)
    inputs, missed = Counter[str](), 0
    for count in across_cores(play, range(args.seed, args.seed + args.games), 1 if args.trace else args.jobs):
        print(f"Seed {count.seed}: {count.inputs.total()} inputs, {len(count.misses)} missed", flush=True)
        for words in count.misses:
            print(f"  In {words}")
        inputs, missed = inputs + count.inputs, missed + len(count.misses)
    for purpose, total in [*inputs.most_common(), ("In all", inputs.total())]:
        print(f"{purpose:40}{total / args.games:6.1f}")
    return 0 if inputs.total() <= GOAL * args.games and not missed else 1


if __name__ == "__main__":
    sys.exit(main())
