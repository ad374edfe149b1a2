"""What is in view when the other side takes over, and where the recap and the button at the edge lie."""

import pytest

from game.ui.battle.docks.places import GAP
from game.ui.battle.following.focus import Disc, Focus
from game.ui.battle.table.table_below import Perch, TableBelow
from tests.systems.eggzone.staging import Stage


def camera(driver):
    return driver.battle.table.camera


def hand_over(driver, piece, to):
    """Move the first side's squad, and play on until the second side is asked."""
    driver.app.change_settings(animation="off")
    driver.drag(piece, to)
    while driver.session.side == 0:
        driver.enter()
    assert driver.has("recap/title")


@pytest.mark.parametrize("north", [0, 1])
@pytest.mark.parametrize("is_army_on", [False, True])
def test_a_landing_zone_comes_before_a_recap_at_the_far_end(window, north, is_army_on):
    def from_own_edge(inches):
        return 24, inches if north else 48 - inches

    stage = Stage(focal_points=((24, 24),)).place("a", "Sabre", from_own_edge(40))
    stage.place("a2", "Sabre", (4, 24), group=2).place("b", "Condor", None).place("b1", "Sabre", "b.1", "b.1")
    stage.place("b2", "Hunter", (40, 24) if is_army_on else None, group=2)
    driver = window(stage.start(north=north))
    hand_over(driver, "a.1", from_own_edge(37))
    chosen_in = camera(driver).goal
    driver.enter()
    assert driver.session.draft.current.piece == "b.1"
    assert all(driver.can_see(from_own_edge(inches)) for inches in (4, 9, 15))
    assert is_army_on or camera(driver).goal == chosen_in


def test_the_view_does_not_shift_a_little_for_a_recap(window):
    stage = Stage().place("a", "Sabre", (24, 36)).place("a2", "Sabre", (4, 24), group=2)
    driver = window(stage.place("b", "Hunter", (30, 16)).place("b2", "Hunter", (34, 16), group=2).start())
    camera(driver).look_at((24, 25), camera(driver).goal.ppi)
    driver.write("")
    before = camera(driver).goal
    hand_over(driver, "a.1", (24, 37))
    assert camera(driver).goal == before


def test_the_button_at_the_edge_keeps_off_other_models(window):
    stage = Stage().place("a", "Sabre", (24, 10)).place("a2", "Sabre", (21, 13), (24, 13), (27, 13))
    driver = window(stage.place("b", "Hunter", (46, 46)).start())
    driver.press("squad/a.1")
    camera(driver).drag((24, 10), (driver.app.ui.rect.centerx, 20))
    driver.write("")
    tokens = [token for token in driver.session.scene.tokens.values() if token.at]
    models = [camera(driver).rect_of(Disc(token.at, token.radius)) for token in tokens]
    assert driver.widget("beacon").rect.collidelist(models) < 0


def test_the_recap_moves_off_a_panel_that_grows_up_to_it(window):
    driver = window(Stage().place("a", "Sabre", (24, 10)).place("b", "Hunter", (46, 46)).start())
    ui, below, perch = driver.app.ui, TableBelow(camera(driver), {}, Focus()), Perch()
    first = perch.place(ui, below, (300, 100), ui.rect.topright)
    panel = ui.floating_rects["report"]
    panel.h = first.top - panel.top - 1
    assert perch.place(ui, below, (300, 100), ui.rect.topright).top - panel.bottom >= GAP


def test_the_table_moves_for_a_lone_model_that_is_half_under_the_prompt(window):
    stage = Stage().place("a", "Sabre", (24, 20)).place("a2", "Sabre", (24, 30))
    driver = window(stage.place("b", "Hunter", (46, 2)).start())
    driver.press("squad/a.1")
    prompt = driver.app.ui.floating_rects["prompt"]
    camera(driver).drag((24, 30), (prompt.centerx, prompt.top - 5))
    driver.write("")
    driver.press("squad/a2.1")
    assert camera(driver).position_of((24, 30.5))[1] < prompt.top - GAP


def test_the_button_at_the_edge_says_that_a_hidden_move_ends_at_the_edge(window):
    driver = window(Stage().place("a", "Sabre", (24, 44)).place("b", "Hunter", (4, 4)).start())
    driver.click((24, 47.2))
    camera(driver).drag(
        (24, 44), (driver.app.ui.rect.centerx, driver.app.ui.floating_rects["prompt"].top - 40)
    )
    driver.write("")
    assert driver.label("beacon") == "↓ Sabre at the edge · press F"
