"""Orders for garrisons, idle transports and interceptions, given with the mouse and keys."""

from tests.systems.eggzone.rules.test_fast_movers import sky
from tests.systems.eggzone.rules.test_garrisons import town
from tests.systems.eggzone.staging import Stage

MISSES = (1,) * 40


def test_a_squad_at_the_wall_where_it_is_offered_can_be_dragged_out(window):
    stage = town().place("a", "Legionnaires", (19.98, 22), inside=0).place("b", "Sabre", (15, 22))
    driver = window(stage.place("a2", "Sabre", (4, 40)).start())
    driver.wait()
    assert driver.session.draft.current.targets == ("b.1",)
    driver.drag("a.1", (22, 25.5))
    driver.enter()
    assert stage.now.garrison_of("a") is None


def test_the_line_on_an_idle_transport_takes_it_up(window):
    stage = Stage().place("a1", "Sabre", (10, 14)).place("a2", "Condor", (10, 4))
    driver = window(stage.place("b", "Hunter", (10, 30)).start())
    driver.wait()
    driver.click("order/idle/a2.1")
    assert "Condor" in driver.label("prompt")


def test_an_interception_takes_one_enter(window):
    stage = sky().place("b2", "Sabre", (24, 24)).place("b", "Archangel", None, marker=(24, 48))
    driver = window(stage.start((6, 6, *MISSES)).accept())
    driver.wait()
    assert driver.session.tool.description.report.title == "If you intercept"
    driver.enter()
    assert stage.now.has_fired("b") and "fire at" in driver.label("prompt")
