"""The lessons, coach and reference of Deadzone, by mouse and keys."""

import pygame
import shapely

from game.systems.deadzone.files.library import DEADZONE_FORCES
from game.table.cubes import centre_of, outline_of
from game.teach.progress import read_progress
from tests.systems.deadzone.staging import Yard, square
from tests.ui.test_learning import ENTER, do, taught


def floor(name):
    """Clear of any model in the cube."""
    x, y = centre_of(square(name))
    return x - 1.2, y - 1.2


def sitting_of(app):
    return getattr(app.screen, "session", app.screen).controller


def complete(app, name, *steps):
    for number, gestures in enumerate(steps):
        app.wait()
        tutor = sitting_of(app).tutor
        assert (tutor.lesson.id, tutor.index, tutor.is_rearranged) == (name, number, False)
        assert app.has("lesson/next") == (not gestures)
        do(app, *gestures)
        assert app.label("lesson/outcome").startswith("Well done" if gestures else "Point"), number
        app.key(ENTER)
    assert read_progress().finished == (name,)


def test_the_blast_lesson_is_reached_from_skirmishes_and_completed_by_hand(window):
    app = window()
    app.press("skirmishes", "lessons/deadzone")
    complete(
        app,
        "dz-blast",
        [floor("C1"), floor("C1")],
        ["B.1", "B.1"],
        ["A.2", floor("C4"), ENTER],
        ["option/throw"],
        [],
        [floor("F3"), floor("F3")],
        ["option/throw", floor("E4"), ENTER],
        [pygame.K_v, ["A.1", "B.1"]],
        ["option/throw", "B.1", ENTER],
    )


def test_the_suppression_lesson_is_completed_by_hand(window):
    complete(
        taught(window, "dz-suppression"),
        "dz-suppression",
        ["option/blaze away", "B.1", ENTER],
        ["option/end"],
        ["option/blaze away", floor("E2"), ENTER],
        ["option/end"],
        ["option/get mean"],
        ["option/get mean", floor("C1"), floor("C1")],
        [floor("E2"), floor("E2")],
        ["option/blaze away", "B.1", ENTER],
        ["option/end", "A.2", floor("D3"), floor("D3")],
    )


def test_the_force_lesson_is_completed_by_hand_and_saves_no_force(window):
    app, shelved = taught(window, "dz-force"), DEADZONE_FORCES.paths()
    complete(
        app,
        "dz-force",
        ["fewer/Grogan Heavy"],
        ["fewer/Human", "more/Drone", "undo", "remove/0"],
        ["more/Commander"],
        ["fewer/Tac", "more/Assault"],
        ["more/Stage 1A", "fewer/Dog"],
        ["more/Marauder Captain"],
    )
    assert DEADZONE_FORCES.paths() == shelved


def test_the_cases_are_read_from_the_side_view_while_a_step_is_only_read(window):
    app = taught(window, "dz-blast", 5)
    app.point(floor("F3"))
    assert app.label("report/side view").startswith("A is spared")
    assert {cell.label for cell in app.session.tool.preview.report.elevation.cells} >= set("ABD")


def test_show_me_marks_a_cube_and_brings_up_its_preview(window):
    app = taught(window, "dz-blast", 6)
    do(app, floor("E3"), ENTER)
    assert app.label("lesson/outcome").startswith("Not yet. You picked “Throw at E3”")
    app.click("lesson/retry")
    app.click("lesson/show")
    app.app.frame([], 0.01)
    rim = app.session.tool.preview.marks[-1]
    assert shapely.Polygon(rim.path).equals(outline_of(square("F3")))
    assert app.label("report/title") == "Throw at F3"
    app.wait()
    assert app.label("lesson/outcome").startswith("That is one way")


def test_the_picker_says_how_far_there_is_to_go_and_show_me_gets_there(window):
    app = taught(window, "dz-force", 3)
    do(app, "fewer/Grogan Heavy")
    assert app.label("lesson/outcome").startswith("So far: The force has 1 × Grogan Heavy")
    app.press("lesson/show")
    assert (app.label("verdict"), app.label("count/Grogan Heavy")) == ("Legal", "2 of 2")
    assert app.label("lesson/outcome").startswith("That is one way")


def test_the_blast_diagram_follows_the_grenade(window):
    app = window()
    app.press("skirmishes", "rules/deadzone")
    app.write("D6.2")
    assert "case A" in app.label("diagram/verdict 0") and app.has("diagram/side")
    camera, scale = app.screen.figures.diagram.camera, app.app.ui.scale
    start, end = (
        [side * scale for side in camera.position_of(centre_of(square(own)))] for own in ("D2", "C3")
    )
    app.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    app.post(pygame.MOUSEMOTION, pos=end)
    app.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
    assert "case C" in app.label("diagram/verdict 0")


def test_the_coach_asks_before_a_grenade_lands_by_a_friend(window):
    app = window(Yard().a("Human", "A1", frags=1).a("Yndij", "D2").b("Dog", "C2").start())
    do(app, "menu", "menu/coach", "option/throw", "B.1", ENTER)
    assert "It pins Yndij" in app.screen.message
    do(app, "dialog/cancel")
    assert app.game.decision.prompt.key == "throw A.1"


def test_the_outline_round_a_fault_takes_in_all_of_its_lines(window):
    app = taught(window, "dz-force", 6)
    fault = app.widget("fault/0")
    lines = app.app.ui.lines(fault.label, fault.rect.w, 12.5)
    assert len(lines) > 1
    assert fault.rect.h >= 18 * len(lines)
