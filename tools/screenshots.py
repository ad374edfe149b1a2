"""Makes the manual's pictures and the README's animation from seeded games, and writes them into docs/."""

import os
import tempfile

import environment

if __name__ == "__main__":
    environment.enter()
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from dataclasses import replace
from itertools import count

import pygame
from film import film_a_battle, find_a_stretch, show_the_drop

from game import new_game
from game.app.window import App
from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.systems.deadzone.files.library import deadzone_setup
from game.systems.deadzone.rules.ruleset import DEADZONE
from game.systems.deadzone.rules.state.prompts import PromptKind as DeadzonePromptKind
from game.systems.eggzone.rehearsal import arranging, clock
from game.systems.eggzone.rehearsal.plan import PlanArrow, PlanNote
from game.systems.eggzone.rehearsal.playing import plan_from_game
from game.systems.eggzone.ui.rehearsal.screen import RehearsalScreen
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.zone_mortalis.files.library import zone_mortalis_setup
from game.systems.zone_mortalis.rules.ruleset import ZONE_MORTALIS
from game.systems.zone_mortalis.rules.state.prompts import PromptKind as ZoneMortalisPromptKind
from game.table.measure import Point
from game.teach.lessons import syllabus
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import BattleSession


def open_window(size: tuple[int, int]) -> App:
    """Open a window whose clock runs so fast that no click or key comes too soon."""
    return App(size, clock=count().__next__)


def rehearsal_screen(app: App) -> RehearsalScreen:
    """Return a rehearsal screen that shows a Condor's flight between two groups of AA."""
    plan = clock.start_turn(plan_from_game(new_game(), 0), 2)
    lead = {squad.unit.short: squad.models[0] for squad in reversed(plan.now.squads.values())}
    places = {
        "Reaper": (35, 14),
        "Hunter": (12, 12),
        "Slayer": (24, 12),
        "Warriors": (18, 18),
        "Condor": (30, 36),
    }
    for name, at in places.items():
        plan = arranging.place_squad(plan, lead[name], at)
    plan = replace(
        arranging.man_the_walls(plan, plan.now.models[lead["Warriors"]].squad),
        waypoints={lead["Condor"]: ((36, 21.5),)},
        arrows=(PlanArrow((12, 44), (12, 28)),),
        notes=(PlanNote((12, 45), "Infantry take point 1"),),
    )
    screen = RehearsalScreen(app, plan)
    screen.overlay.chosen = next(overlay for overlay in screen.overlay.overlays if overlay.id == "aa")
    return screen


def click(app: App, screen: BattleScreen, at: Point) -> None:
    position = [side * app.ui.scale for side in screen.table.camera.position_of(at)]
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    app.frame(pygame.Event(kind, pos=position, button=1) for kind in kinds)


def save(app: App, name: str) -> None:
    app.frame([])
    pygame.image.save(app.window.get_surface(), environment.ROOT / "docs" / f"{name}.png")


def tap(app: App, *keys: int) -> None:
    app.frame(pygame.Event(kind, key=key, mod=0) for key in keys for kind in (pygame.KEYDOWN, pygame.KEYUP))


def picture_lesson(app: App) -> None:
    """Picture a lesson's try that falls short of cover, and then the diagram of that rule."""
    app.teach(syllabus.find("cover"), 0)
    app.frame([])
    screen = app.screens[-1]
    assert isinstance(screen, BattleScreen)
    click(app, screen, (7.5, 8.25))
    tap(app, pygame.K_RETURN, pygame.K_SPACE)
    save(app, "lesson")
    screen.session.navigator.open_rule("3.3")
    save(app, "diagram")


def picture_deathzap(app: App) -> None:
    """Picture the first of Deathzap's worked examples, with its dice laid out."""
    app.teach(syllabus.find("dx-volley"), 0)
    app.frame([])
    tap(app, pygame.K_RETURN, pygame.K_SPACE)
    save(app, "deathzap")


def picture_zone_mortalis(app: App) -> None:
    """Picture the Marines at an airlock, with a fire behind it."""
    game = Game.start(ZONE_MORTALIS, zone_mortalis_setup(), Dice(3))
    while game.decision and game.decision.prompt.kind != ZoneMortalisPromptKind.UNIT_TO_MOVE:
        game.answer(game.decision.default())
    state = game.now.replace(side=0, burning=(2, 3), opened=(), is_dark=False).state
    game = Game(ZONE_MORTALIS, game.now.setup, Step(Checkpoint(state, game.dice)))
    game.answer(Pick("A2"))
    app.push(screen := BattleScreen(BattleSession.for_game(app, game)))
    app.frame([])
    click(app, screen, (18, game.now.at(ModelId("A2.1"))[1]))
    save(app, "zone-mortalis")


def picture_deadzone(app: App) -> None:
    """Picture a grenade thrown at the centre, with a model in each of the cases of D6.2."""
    game = Game.start(DEADZONE, deadzone_setup(forces=("enforcers", "plague")), Dice(1))
    while game.decision and game.decision.prompt.kind != DeadzonePromptKind.MODEL_TO_ACTIVATE:
        game.answer(game.decision.default())
    battle = game.now.replace(side=0).replace_turn(active=UnitId("A.3"))
    for model, square in {"A.3": (6, 2), "B.3": (3, 3), "B.4": (4, 2), "B.7": (5, 3), "B.2": (2, 5)}.items():
        battle = battle.moved(ModelId(model), square)
    game = Game(DEADZONE, battle.setup, Step(Checkpoint(battle.state, game.dice)))
    game.answer(Pick("throw"))
    app.push(screen := BattleScreen(BattleSession.for_game(app, game)))
    app.frame([])
    click(app, screen, (13.5, 10.5))
    save(app, "deadzone")


def picture_house_rules(app: App) -> None:
    """Picture the House rules page, with a club's set open at what it changes."""
    app.open(environment.ROOT / "tests" / "fixtures" / "house-rules-1.toml")
    save(app, "house-rules")


def main() -> None:
    picture_lesson(open_window((1280, 720)))
    picture_deathzap(open_window((1440, 810)))
    picture_zone_mortalis(open_window((1440, 810)))
    picture_deadzone(open_window((1440, 810)))
    app = open_window((1600, 1000))
    app.push(rehearsal_screen(app))
    save(app, "rehearsal")
    show_the_drop(app := open_window((1600, 1000)), stretch := find_a_stretch())
    save(app, "battle")
    picture_house_rules(open_window((1280, 720)))
    film_a_battle(stretch, environment.ROOT / "docs" / "battle.gif")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["EGGZONE_HOME"] = home
        main()
