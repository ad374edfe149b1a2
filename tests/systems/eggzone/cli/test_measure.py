import json

import pytest

from tests.paths import TESTS

CASES = TESTS / "cases" / "geometry"
TOLERANCES = {"distance": 0.01, "hidden": 0.5, "length": 0.05}


@pytest.mark.parametrize("name", sorted(path.name.split(".")[0] for path in CASES.glob("*.expected.json")))
def test_every_geometry_case(eggzone, name):
    expected = json.loads((CASES / f"{name}.expected.json").read_text(encoding="utf-8"))["answers"]
    for answer in expected:
        answer.update(
            {key: pytest.approx(answer[key], abs=by) for key, by in TOLERANCES.items() if key in answer}
        )
    assert eggzone("measure", CASES / f"{name}.json", "--json").json["answers"] == expected


def test_it_prints_for_a_person(eggzone):
    assert (
        eggzone("measure", CASES / "exactly-half.json").out == "a1 to b1: 20″, 50% hidden, in cover (3.3)\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scene_reads_the_same_however_it_was_saved(eggzone, tmp_path, encoding):
    text = (
        (CASES / "corner.json")
        .read_text(encoding="utf-8")
        .replace("building", "Building")
        .replace('"kind"', '"Kind"')
    )
    (tmp_path / "scene.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert eggzone("measure", tmp_path / "scene.json").out == eggzone("measure", CASES / "corner.json").out


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"to": "b1"', '"to": "b9"', "questions 1: there is no model “b9”"),
        ('"id": "b1"', '"id": "a1"', "models 2: the id “a1” is used twice"),
        ("[30, 20]", "[49, 20]", "models 2: “b1” is off the table"),
        ("building", "castle", "terrain 1, kind"),
        ("0.65", "-1", "models 1, radius"),
        ("0.65", "NaN", "models 1, radius"),
        ('"sight"', '"smell"', "questions 1, ask"),
        ("48]", "48", "not valid JSON"),
        ("[48, 48]", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_scene_is_refused_with_its_place(eggzone, tmp_path, old, new, complaint):
    (tmp_path / "bad.json").write_text(
        (CASES / "exactly-half.json").read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8"
    )
    status, out, err = eggzone("measure", tmp_path / "bad.json", "--json")
    assert (status, out) == (1, "")
    assert "bad.json" in err
    assert complaint in err


@pytest.mark.parametrize(
    ("name", "meant"), [("scene-heigth.json", "height"), ("scene-terrains.json", "terrain")]
)
def test_a_misspelt_key_is_refused_with_the_right_one(eggzone, name, meant):
    status, out, err = eggzone("measure", CASES.parent / "imports" / "scenes" / name)
    assert (status, out, f"Did you mean `{meant}`?" in err) == (1, "", True)


def test_remarks_in_a_scene_change_nothing(eggzone, tmp_path):
    text = (CASES / "corner.json").read_text(encoding="utf-8").replace("{", '{"Notes": "a", "_id": 1, ')
    (path := tmp_path / "scene.json").write_text(text, encoding="utf-8")
    assert eggzone("measure", path).out == eggzone("measure", CASES / "corner.json").out
