import subprocess
import sys

import pytest

from game import registry

_HEADLESS = """
import sys
import game
from game import registry

heavy = (".bot", ".teach", ".ui", ".cli")
assert not [name for name in sys.modules if name.startswith("game.systems.") and name.endswith(heavy)]

from game.bot.bot import Bot
from game.engine.dice import Dice

for variant in registry.variants().values():
    played = game.Game.start(variant.ruleset, variant.default_setup(), Dice(0))
    played.answer(Bot(0).answer(played.decision, played.now))
for system in registry.systems():
    system.subject, system.commands  # reading these loads them
assert "game.systems.eggzone.teach.subject" in sys.modules

import game.cli.parser

assert "pygame" not in sys.modules
"""


def test_parts_load_only_when_wanted_and_headless_play_needs_no_pygame():
    subprocess.run([sys.executable, "-c", _HEADLESS], check=True)


def test_two_rulesets_cannot_share_a_name():
    variant = registry.variants()["field-setup"]
    with pytest.raises(ValueError, match="already a ruleset named field-setup"):
        registry.register(registry.GameSystem(variant.ruleset, variant.default_setup))
