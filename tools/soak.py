"""Plays seeded random games over every scenario, map and army: `python3 tools/soak.py [GAMES]`.

One in five has the field set-up, and one in five is a skirmish. It fails unless all end cleanly,
and between them reach every rule that rolls dice.
"""

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import environment

if __name__ == "__main__":
    environment.enter()

from game import new_game, registry
from game.bot.playout import finish, make_players, rules_used
from game.bot.simulation import GameCrash, attempt
from game.bot.workers import across_cores, cores
from game.engine.dice import Dice
from game.engine.game import AnyGame, Game
from game.files.library import MAPS, FileLibrary, outdoor_maps
from game.systems.deadzone.files.library import DEADZONE_FORCES, deadzone_setup
from game.systems.deathzap.files.library import deathzap_setup
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.files.library import ARMIES, SCENARIOS, field_setup
from game.systems.zone_mortalis.files.library import FORCES, zone_mortalis_setup
from game.table.terrain import Table
from game.teach.reference import paragraphs


def random_skirmish(rng: Random, dice: Dice) -> AnyGame:
    """Start any game but the main one. One that has no entry in `setups` gets its default set-up."""

    def board(suits: Callable[[Table], bool]) -> Path:
        return rng.choice([path for path in MAPS.paths() if suits(MAPS.read(path))])

    def two_forces(library: FileLibrary[Any]) -> tuple[Path, Path]:
        return rng.choice(library.paths()), rng.choice(library.paths())

    setups: dict[str, Callable[[], Any]] = {
        "zone-mortalis": lambda: zone_mortalis_setup(
            board(lambda table: table.is_interior), two_forces(FORCES)
        ),
        "deathzap": lambda: deathzap_setup(board(lambda table: table.is_outdoors)),
        "deadzone": lambda: deadzone_setup(board(lambda table: table.is_cubes), two_forces(DEADZONE_FORCES)),
    }
    system = rng.choice(registry.other_systems())
    make_setup = setups.get(system.name, system.default_setup)
    return Game.start(system.ruleset, make_setup(), dice)


def play(seed: int) -> list[str]:
    """Play the game that a seed gives, and return the numbers of the rules that it used."""
    rng, scenarios = Random(seed), SCENARIOS.paths()
    armies = rng.choice(ARMIES.paths()), rng.choice(ARMIES.paths())
    table = rng.choice(outdoor_maps())
    if seed % 5 == 4:
        game = random_skirmish(rng, Dice(seed))
    elif seed % 5 == 3:
        field = Game.start(FIELD_SETUP, field_setup(rng.choice([table, None]), armies), Dice(seed))
        game = field  # in two steps, or mypy takes the type of the view from `game`
    else:
        game = new_game(table=table, armies=armies, scenario=rng.choice(scenarios), seed=seed)
    finish(game, make_players(["random"] * 2, seed))
    return rules_used(game)


def main(games: int) -> int:
    played = list(across_cores(partial(attempt, play), range(games), cores()))
    reached = Counter(rule for used in played if not isinstance(used, GameCrash) for rule in used)
    dice_rules = {
        number: None
        for name in registry.rulesets()
        for number, paragraph in paragraphs(name).items()
        if paragraph.rolls_dice
    }
    for number in dice_rules:
        print(f"{number:<8}{reached[number]:>6} games")
    failures = [str(game) for game in played if isinstance(game, GameCrash)]
    failures += [f"No game reached {number}" for number in dice_rules if not reached[number]]
    print("\n".join(failures) or f"All {games} games ended cleanly.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
