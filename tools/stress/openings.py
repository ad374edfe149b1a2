"""The screens on which the monkey starts. From the title screen alone, it would seldom get far."""

from collections.abc import Callable
from functools import partial
from random import Random

from game import registry
from game.app.window import App
from game.bot.advice import Strength
from game.engine.players import PERSON, Computer, Player
from game.engine.replay import Replay
from game.files import library
from game.systems.eggzone.files.library import ARMIES, SCENARIOS, battle_setup
from game.systems.eggzone.ui.rehearsal.opening import rehearse
from game.teach.lessons import syllabus
from game.ui.replay.screen import ReplayScreen
from game.ui.screens.result import ResultScreen
from game.ui.screens.saves import LoadScreen
from game.ui.teach.learn import LearnScreen
from stress.games import play_randomly
from stress.sandbox import click

Opening = Callable[[App, Random], object]
"""An opening takes a new window to the screen on which the monkey starts."""

_OPPONENTS: list[Player] = [PERSON, PERSON, PERSON, Computer(Strength.EASY)]


def _clicking(*widget_ids: str) -> Opening:
    return lambda app, _: click(app, *widget_ids)


def _battle(ruleset: str, app: App, rng: Random) -> None:
    game = play_randomly(ruleset, app.new_seed(), rng.choice([0, 15, 30, 60, 100]))
    game.players = PERSON, rng.choice(_OPPONENTS)
    app.change_settings(coach=rng.random() < 0.3, animation=rng.choice(["off", "fast"]))
    app.play(game, is_new=True)


def _orders(app: App, rng: Random) -> None:
    """Open an Egg Zone battle of any two armies and any scenario, once the squads are near each other."""
    armies = [path for path in ARMIES.paths() if path.stem.endswith("-750")]
    setup = battle_setup(
        armies=(rng.choice(armies), rng.choice(armies)), scenario=rng.choice(SCENARIOS.paths())
    )
    game = play_randomly("eggzone", app.new_seed(), rng.randrange(40, 160), setup)
    game.players = PERSON, rng.choice(_OPPONENTS)
    app.change_settings(coach=rng.random() < 0.2, animation="off")
    app.play(game)


def _result(app: App, rng: Random) -> None:
    app.play(game := play_randomly(rng.choice(registry.other_systems()).name, app.new_seed(), None))
    app.push(ResultScreen(app, game))


def _replay(app: App, rng: Random) -> None:
    app.push(
        ReplayScreen(app, Replay(play_randomly(rng.choice(list(registry.rulesets())), app.new_seed(), 80)))
    )


def _rehearsal(app: App, rng: Random) -> None:
    rehearse(
        app, play_randomly(rng.choice(["eggzone", "field-setup"]), app.new_seed(), rng.choice([0, 60, 100]))
    )


def _comparison(app: App, _: Random) -> None:
    rehearse(app, play_randomly("eggzone", app.new_seed(), 40))
    click(app, "save", "dialog/save", "compare", "plan/plan*")


def _editor(app: App, rng: Random) -> None:
    app.open(rng.choice(library.MAPS.paths()))
    click(app, "edit")


def _forces(ruleset: str) -> Opening:
    return _clicking("skirmishes", f"skirmishes/picture {ruleset}", "build 0", "edit/*")


def _saves(app: App, rng: Random) -> None:
    _battle(rng.choice(list(registry.rulesets())), app, rng)
    app.push(LoadScreen(app))


def _lesson(app: App, rng: Random) -> None:
    lesson = rng.choice(syllabus.bundled_lessons())
    app.push(LearnScreen(app))
    app.teach(lesson, rng.randrange(len(lesson.steps)))


def _builder_lesson(name: str) -> Opening:
    return lambda app, _: app.teach(syllabus.find(name), 0)


OPENINGS: dict[str, Opening] = {
    **{f"battle of {name}": partial(_battle, name) for name in registry.rulesets()},
    "orders": _orders,
    **{
        f"set-up of {system.name}": _clicking("skirmishes", f"skirmishes/picture {system.name}")
        for system in registry.other_systems()
    },
    **{
        name: _clicking(name)
        for name in ("set up", "rehearse", "learn", "odds", "tables", "armies", "rules", "settings")
    },
    "title": _clicking(),
    "result": _result,
    "replay": _replay,
    "rehearsal": _rehearsal,
    "lesson": _lesson,
    "army lesson": _builder_lesson("army-building"),
    "picker lesson": _builder_lesson("dz-force"),
    "pasted list": lambda app, _: app.paste(),
    "house data": _clicking("armies", "house data"),
    "house rules": _clicking("house rules", "sets/new"),
    "comparison": _comparison,
    "saves": _saves,
    "table editor": _editor,
    "boarding force": _forces("zone-mortalis"),
    "deadzone force": _forces("deadzone"),
    # The games have far the most states, so they come round twice.
    **{f"second battle of {name}": partial(_battle, name) for name in registry.rulesets()},
    "second orders": _orders,
    "second lesson": _lesson,
    "second rehearsal": _rehearsal,
    "second table editor": _editor,
}
