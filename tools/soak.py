"""Plays seeded random games over every scenario, map and army: `python3 tools/soak.py [GAMES]`.

One in four has the field set-up. It fails unless all end cleanly,
and between them reach every rule that rolls dice.
"""

import sys
from collections import Counter
from functools import partial
from random import Random

import environment

if __name__ == "__main__":
    environment.enter()

from game import new_game
from game.bot.playout import finish, rules_used, seat
from game.bot.simulation import Breakdown, attempt
from game.bot.workers import across_cores, cores
from game.engine.dice import Dice
from game.engine.game import Game
from game.files.library import ARMIES, SCENARIOS, field_setup, outdoor_maps
from game.rules.field_setup.ruleset import FIELD_SETUP
from game.teach.reference import paragraphs


def play(seed: int) -> list[str]:
    rng, scenarios = Random(seed), SCENARIOS.paths()
    armies = rng.choice(ARMIES.paths()), rng.choice(ARMIES.paths())
    table = rng.choice(outdoor_maps())
    if seed % 4 == 3:
        game = Game.start(FIELD_SETUP, field_setup(rng.choice([table, None]), armies), Dice(seed))
    else:
        game = new_game(table=table, armies=armies, scenario=scenarios[seed % len(scenarios)], seed=seed)
    finish(game, seat(["random"] * 2, seed))
    return rules_used(game)


def main(games: int) -> int:
    played = list(across_cores(partial(attempt, play), range(games), cores()))
    reached = Counter(rule for used in played if not isinstance(used, Breakdown) for rule in used)
    dice_rules = [
        number for number, paragraph in paragraphs(FIELD_SETUP.name).items() if paragraph.rolls_dice
    ]
    for number in dice_rules:
        print(f"{number:<8}{reached[number]:>6} games")
    failures = [str(game) for game in played if isinstance(game, Breakdown)]
    failures += [f"No game reached {number}" for number in dice_rules if not reached[number]]
    print("\n".join(failures) or f"All {games} games ended cleanly.")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
