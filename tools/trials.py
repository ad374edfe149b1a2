"""Measures the computer player: `python3 tools/trials.py [TRIAL ...]`.

The trials are strength, objectives, speed and fairness for Egg Zone, and each skirmish by its name.
It prints a row for each goal as it is measured, and exits with 1 if any is missed.
All of them take over an hour.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, pairwise
from typing import Any

import environment

if __name__ == "__main__":
    environment.enter()

from game import new_game, registry
from game.bot.playout import make_players
from game.bot.workers import cores
from game.files.library import outdoor_maps
from game.systems.eggzone.files.library import SCENARIOS

Row = tuple[str, str, bool]  # what was tried, what came of it, and whether that meets the goal

FACTIONS = "ucm", "scourge", "phr", "shaltari", "resistance"
# A better player, a worse one, and how many of 100 games the better must win.
LADDER = ("bot", "random", 95), ("bot-easy", "random", 60), ("bot", "bot-easy", 60), ("bot-hard", "bot", 60)
MAX_SIDE_WIN_RATE = 0.65  # the share of games that one table edge may win, with equal armies

# The set-ups that share a smaller game's 100 games, as flags. A game with no entry gets its default set-up.
SKIRMISH_SETUPS = {
    "zone-mortalis": (
        {"map": "breach-point", "armies": "marines,orks"},
        {"map": "breach-point", "armies": "guard,aeldari"},
        {"map": "reactor-deck", "armies": "marines,guard"},
        {"map": "reactor-deck", "armies": "orks,aeldari"},
    ),
    "deathzap": ({"map": "gnossos-square"},),
    "deadzone": tuple(
        {"map": board, "armies": f"{first},{second}"}
        for board in ("quarantine-yard", "hab-stack")
        for first, second in pairwise(
            ("enforcers", "plague", "rebs", "marauders", "enforcers-leaderless", "enforcers")
        )
    ),
}
SKIRMISH_LADDER = (("bot", "random", 90),)


def simulate(games: int, jobs: int = 0, /, **flags: str) -> dict[str, Any]:
    """Run the `simulate` command with these flags, and return its JSON. With no `jobs`, use every core."""
    options = [part for name, value in flags.items() for part in (f"--{name}", value)]
    command = [
        "simulate",
        "--swap",
        "--json",
        "--games",
        str(games),
        "--jobs",
        str(jobs or cores()),
        *options,
    ]
    done = subprocess.run([sys.executable, "-m", "game", *command], stdout=subprocess.PIPE, check=True)
    return dict(json.loads(done.stdout))


def strength(
    ladder: Sequence[tuple[str, str, int]] = LADDER,
    setups: Sequence[dict[str, str]] = ({},),
    game: str = registry.main_system().name,
) -> Iterator[Row]:
    """Play each pair of players on seeds 0 to 99, shared evenly between the set-ups."""
    share = 100 // len(setups)
    for better, worse, goal in ladder:
        runs = (
            simulate(share, game=game, players=f"{better},{worse}", seed=str(share * i), **setup)
            for i, setup in enumerate(setups)
        )
        winners = [played["winner"] for run in runs for played in run["games"]]
        won = winners.count(0)
        found = f"won {won}, drew {winners.count(None)} of {len(winners)}"
        yield f"{better} against {worse}", found, won >= goal


def speed() -> Iterator[Row]:
    """Time whole games and single decisions, and then what a second process gains."""
    for player in ("bot", "bot-hard"):
        games, decisions = [], list[float]()
        for seed, armies in enumerate(zip(FACTIONS, FACTIONS[1:] + FACTIONS[:1], strict=True)):
            started, players = time.perf_counter(), make_players([player] * 2, seed)
            game = new_game(armies=(f"{armies[0]}-1500", f"{armies[1]}-1500"), seed=seed)
            while decision := game.decision:
                side, asked = decision.prompt.side, time.perf_counter()
                answer = players[side].answer(decision, game.ruleset.seen_by(game.now, side, game.now))
                decisions.append(time.perf_counter() - asked)
                game.answer(answer)
            games.append(time.perf_counter() - started)
        yield f"{player}, a 1500-point game", f"{min(games):.1f} to {max(games):.1f} s", max(games) <= 20
        p99 = sorted(decisions)[int(0.99 * len(decisions))]
        found = f"99% under {p99 * 1000:.0f} ms, the slowest {max(decisions) * 1000:.0f} ms"
        yield f"{player}, {len(decisions)} decisions", found, p99 < 0.5
    seconds = []
    for jobs in (1, 2):
        started = time.perf_counter()
        simulate(24, jobs, players="bot,bot")
        seconds.append(time.perf_counter() - started)
    yield (
        "Two jobs against one",
        f"{seconds[0] / seconds[1]:.2f} times as quick",
        seconds[0] >= 1.7 * seconds[1],
    )


def fairness() -> Iterator[Row]:
    """Check that neither edge is favoured, on each map, with the scenarios and factions taken in turn."""
    for table, scenario, faction in zip(
        outdoor_maps(), cycle(SCENARIOS.paths()), cycle(FACTIONS), strict=False
    ):
        armies = f"{faction}-750,{faction}-750"
        run = simulate(200, players="bot,bot", map=table.stem, scenario=scenario.stem, armies=armies)
        north, south = (record["rate"] for record in run["summary"]["by_side"]["records"])
        name = f"{table.stem}, {scenario.stem}, {faction}"
        yield name, f"north won {north:.1%}, south {south:.1%}", max(north, south) <= MAX_SIDE_WIN_RATE


def objectives() -> Iterator[Row]:
    """Check that the computer extracts an objective in most games of each scenario that has any."""
    for scenario in (path for path in SCENARIOS.paths() if SCENARIOS.get(path).objectives):
        tallies = [
            game["tally"] for game in simulate(100, players="bot,bot", scenario=scenario.stem)["games"]
        ]
        count = sum(
            any("extracted" in line["label"] and any(line["figures"]) for line in tally) for tally in tallies
        )
        yield scenario.stem, f"an objective was extracted in {count} of 100", count > 50


TRIALS: dict[str, Callable[[], Iterator[Row]]] = {
    **{trial.__name__: trial for trial in (strength, objectives, speed, fairness)},
    **{
        system.name: partial(strength, SKIRMISH_LADDER, SKIRMISH_SETUPS.get(system.name, ({},)), system.name)
        for system in registry.other_systems()
        if system.load_tactics
    },
}


def main(names: list[str]) -> int:
    if not TRIALS.keys() >= {*names}:
        sys.exit(__doc__)
    all_met = True
    for name in names or TRIALS:
        for tried, found, is_met in TRIALS[name]():
            print(f"{'met   ' if is_met else 'MISSED'}  {tried}: {found}", flush=True)
            all_met = all_met and is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
