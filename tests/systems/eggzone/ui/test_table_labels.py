"""The name tags, captions and markers on the battle's table."""

import re

import pygame

from game.draw.labels.label import Rank
from game.systems.eggzone.rules.state.command_cards import CardEffect, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from game.teach.lessons import syllabus
from tests.systems.eggzone.staging import Stage


def words(driver):
    return {label.text: label.rect for label in driver.battle.table.labels}


def whole_table(window, stage):
    driver = window(stage)
    driver.key(pygame.K_0)
    driver.wait()
    return driver


def test_tags_name_squads_and_pointing_explains_a_model_and_its_badges(window):
    stage = Stage().terrain("building", 30, 8, 36, 14).place("a", "Sabre", (10, 30), (12, 30))
    stage.place("a2", "Gladius", (24, 36), dp=1, cv=3, group=2).place("b", "Reaper", (20, 12), (22, 12))
    stage.indoors("bB", "Warriors").start(
        spent=("A1", "A2"),
        card_effects=(CardEffect("a2", PrintedEffect(EffectKind.ARMOUR, 1, "friend"), "Dig in"),),
        objectives=(Objective((24, 36), ObjectiveStatus.CARRIED, "a2.1", "a2"),),
    )
    driver = whole_table(window, stage)
    tags = words(driver)
    reapers, warriors = (
        next(tag for tag in tags if tag.startswith(name)) for name in ("▲ Reapers", "▲ Warriors")
    )
    assert {"● Sabres", "● Gladius 2 · Commander ✓"} <= tags.keys()
    assert re.fullmatch(r"▲ Reapers · AA · \d+% to kill", reapers)
    assert re.fullmatch(r"▲ Warriors B · \d+% to damage building", warriors)
    assert tags[reapers].inflate(60, 60).collidepoint(driver.pixel((21, 12)))

    driver.point("b.1")
    assert f"{reapers.replace(' · AA', '')}\nShoots aircraft" in words(driver)
    assert reapers not in words(driver)
    driver.point("a2.1")
    (note,) = [text.split("\n") for text in words(driver) if text.startswith("● Gladius")]
    assert note[1:] == [
        "Damaged: 1 of 2 left",
        "Commander",
        "Carries an objective",
        "Has acted",
        "Dig in: has +1 armour against shots this turn",
    ]
    driver.point((40, 40))
    assert words(driver) == tags


def test_a_tag_travels_with_its_squad_and_counts_its_losses(window):
    stage = Stage().place("a", "Sabre", (10, 24)).place("b", "Hunter", (24, 24), (24, 26))
    driver = whole_table(window, stage.start(dice=[6] * 8))
    driver.click((13, 24))
    driver.key(pygame.K_RETURN)
    offsets, places = set(), set()
    while playback := driver.session.playback:
        at, tag = playback.tokens["a.1"].at, words(driver)["● Sabre"]
        places.add(at)
        offsets.add(tag.centerx - driver.pixel(at)[0])
        driver.app.frame([], 0.08)
    assert len(places) > 2
    assert max(offsets) - min(offsets) <= 2
    driver.enter()
    assert "▲ Hunters (1 of 2)" in words(driver)


def test_shooter_and_target_have_first_place_and_a_tag_stays_while_its_squad_dies(window):
    stage = Stage().place("a", "Sabre", (10, 24)).place("b", "Hunter", (24, 24))
    driver = whole_table(window, stage.place("b2", "Reaper", (44, 44)).start(dice=[6] * 8))
    driver.key(pygame.K_RETURN)
    foremost = []
    while driver.session.playback:
        foremost.append(
            {label.text for label in driver.battle.table.labels if label.label.rank is Rank.ACTING}
        )
        driver.app.frame([], 0.2)
    assert foremost[0] == {"● Sabre", "▲ Hunter"}
    assert any("▲ Hunter destroyed" in tags for tags in foremost)


def test_a_building_is_captioned_only_when_it_matters(window):
    stage = Stage(focal_points=[(39, 23)])
    for name, x, y in (("Held", 8, 4), ("Hit", 22, 4), ("Goal", 36, 20), ("Near", 20, 34), ("Idle", 34, 38)):
        stage.terrain("building", x, y, x + 6, y + 6, name=name)
    stage.place("a", "Legionnaires", (17, 36)).indoors("b", "Warriors").start(garrison_damage={1: 2})
    driver = whole_table(window, stage)

    def captioned():
        return {piece.name for piece in stage.pieces for text in words(driver) if text.startswith(piece.name)}

    assert captioned() == {"Held", "Hit", "Goal"}
    driver.click((18.5, 36))
    assert driver.has("offer/enter 3")
    assert captioned() == {"Held", "Hit", "Goal", "Near"}
    driver.point((37, 41))
    assert "Idle" in captioned()


def test_each_focal_point_shows_who_holds_it_and_who_would(window):
    points = (10, 12), (36, 12), (10, 36), (36, 36)
    stage = Stage(focal_points=points).place("a", "Sabre", (24, 44)).place("b", "Hunter", (38, 13))
    stage.place("a2", "Sabre", (8, 37), group=2).place("b2", "Hunter", (12, 37))
    driver = whole_table(window, stage.start(loyalty=(0, 0, None, None)))
    standings = "Held by ● Blue", "▲ Amber is taking it from ● Blue", "Neutral, contested", "Neutral"
    for at, standing in zip(points, standings, strict=True):
        assert words(driver)[standing].inflate(90, 90).collidepoint(driver.pixel(at))
    blue, amber, bare = (
        driver.picture().get_at(driver.pixel((x - 1.2, y + 2.2))) for x, y in (*points[:2], points[3])
    )
    assert blue.b - blue.r > bare.b - bare.r > amber.b - amber.r
    driver.point(points[2])
    assert any("Both sides have ground units within 3″" in text for text in words(driver))


def test_a_jet_at_the_edge_moves_the_name_of_the_edge_aside(window):
    stage = Stage().place("a", "Sabre", (10, 30)).place("b", "Hunter", (40, 30))
    name = words(driver := whole_table(window, stage.start()))["▲ Amber"]
    x, _ = driver.battle.table.camera.view.to_table(name.center)
    stage.place("b2", "Corsair", None, marker=(x, 48), group=2).start()
    driver = whole_table(window, stage)
    assert not words(driver)["▲ Amber"].inflate(16, 40).collidepoint(driver.pixel("b2.1"))


def test_a_lesson_names_each_squad_once_and_the_terrain_that_it_speaks_of(window):
    (driver := window()).app.teach(syllabus.find("cover"), 0)
    driver.app.frame([])
    texts = [label.text for label in driver.battle.table.labels]
    assert [sum(name in text for text in texts) for name in ("Sabre", "Slayer", "Depot")] == [1, 1, 1]
