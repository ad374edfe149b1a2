import json
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
import shapely

from game.draw.factions import faction_colour, on_paper
from game.draw.palette import css
from game.errors import InputError
from game.files.paper import PageText
from game.files.paper_labels import area_of
from game.systems.eggzone.files.plan_sheet import plan_sheet
from game.systems.eggzone.files.plans import plan_bytes, read_plan
from game.systems.eggzone.rehearsal.breaches import breaches
from game.systems.eggzone.rehearsal.plan import PlanArrow, PlanNote
from tests.paths import FIXTURES

FIXTURE = FIXTURES / "plan-1.eggplan"


def test_a_plan_of_format_1_opens_whole():
    plan = read_plan(FIXTURE)
    assert (plan.name, plan.ruleset.name, plan.now.state.zones) == (
        "Saturday",
        "field-setup",
        ((2, 3, 5), (1, 2, 3)),
    )
    assert (plan.waypoints, plan.now.at("a1.1"), plan.now.state.reserves) == (
        {"a1.1": ((24, 30), (26, 24))},
        (24, 36),
        ("a3", "a4"),
    )
    assert (plan.arrows, plan.notes) == (
        (PlanArrow((4, 44), (4, 30)),),
        (PlanNote((6, 40), "<b>=1+1 & ünï"),),
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plan_is_read_back_as_it_was_written_or_as_an_editor_saved_it(encoding, tmp_path):
    data = plan_bytes(read_plan(FIXTURE))
    (path := tmp_path / "a.eggplan").write_text(
        json.dumps(json.loads(data), indent=2, ensure_ascii=False), encoding, newline="\r\n"
    )
    assert plan_bytes(read_plan(path)) == data


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "eggzone-save"}, "not an Egg Zone plan"),
        ({"version": 3}, "newer Egg Zone"),
        ({"game": "chess"}, "does not have: “chess”"),
        ({"flights": {"a2.1": [[1, 1]]}}, "cannot fly"),
        ({"flights": {"a1.1": []}}, "flights"),
        ({"flights": {"a1.1": [[1e5, 1]]}}, "nowhere near the table"),
        ({"notes": [{"at": [1, 1], "text": "x"}] * 1001}, "notes"),
        ({"state": {"models": {"z": {"squad": "z", "dp": 1}}, "loyalty": []}}, "belongs to no squad"),
    ],
)
def test_a_damaged_plan_is_refused_with_its_cause(change, words, tmp_path):
    (path := tmp_path / "bad.eggplan").write_text(
        json.dumps(json.loads(FIXTURE.read_bytes()) | change), encoding="utf-8"
    )
    with pytest.raises(InputError, match=f"bad.eggplan: .*{words}"):
        read_plan(path)


def test_a_mangled_plan_opens_or_is_refused(tmp_path):
    rng, opened = Random(0), 0
    for _ in range(60):
        data = json.loads(FIXTURE.read_bytes())
        holder, key = data, rng.choice(["state", "state", "setup", "flights", "placed"])
        while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85:
            holder = holder[key]
            key = rng.choice(list(holder)) if isinstance(holder, dict) else rng.randrange(len(holder))
        holder[key] = rng.choice([None, -1, 0, 1, 7, 1e9, "a1", "a1.1", [], [0, 0]])
        (path := tmp_path / "a.eggplan").write_text(json.dumps(data), encoding="utf-8")
        try:
            opened += bool(read_plan(path).scene.tokens)
        except InputError as error:
            assert str(error).startswith(str(path))
    assert 0 < opened < 60


def test_the_sheet_measures_the_models_and_the_flight_and_keeps_the_notes_as_typed():
    plan = replace(read_plan(FIXTURE), waypoints={"a1.1": ((24, 30),)})
    words = [mark.text for page in plan_sheet(plan) for mark in page if isinstance(mark, PageText)]
    assert breaches(plan) == []
    assert words[words.index("UCM: Condor A") :][:3] == ["UCM: Condor A", "24E 12S", "flying"]
    assert words[words.index("UCM: Condor A, turn 1") + 2] == "6″ from 24E 12S, lands; 0% shot down"
    assert words.count("<b>=1+1 & ünï") == 2


def test_the_sheet_has_the_factions_colours_and_no_words_over_others():
    notes = tuple(PlanNote((24, 30), f"Crowded {i}") for i in range(8))
    plan = replace(read_plan(FIXTURE), waypoints={"a1.1": ((24, 30),)}, notes=notes)
    words = {mark.text: mark for mark in plan_sheet(plan)[0] if isinstance(mark, PageText)}
    assert words["Condor A"].colour == css(on_paper(faction_colour("UCM")))
    assert {note.text for note in notes} <= set(words)
    boxes = [shapely.box(area.x, area.y, area.right, area.bottom) for area in map(area_of, words.values())]
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))
