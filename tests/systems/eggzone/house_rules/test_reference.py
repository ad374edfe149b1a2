"""The reference, the coach and the diagrams say what the rules in force say."""

import json
import re

import pytest

from game.engine.verdict import refused
from game.errors import InputError
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.teach.coach import Coach, coach_script
from game.teach.diagrams import Diagram, diagram_definitions, diagrams_for
from game.teach.dice_charts import charts_for
from game.teach.reference import Reference, paragraphs, written_paragraphs
from game.teach.subjects import subjects
from tests.paths import FIXTURES
from tests.systems.eggzone.house_rules.random_rules import random_rules
from tests.systems.eggzone.staging import Stage

BOOK = "field-setup"
CLUB = FIXTURES / "house-rules-1.toml"  # a 6″ hot zone, and coherency of 2.5″
DIAGRAMS = [definition for definition in diagram_definitions() if definition.game == "eggzone"]
FIGURE = re.compile(
    r"\b([DF]?\d[\d.]*|half|halves?|third|twice|two|three|four|five|six|seven|eight|nine|ten)\b", re.I
)
NOT_SETTABLE = [
    # The names of things.
    "turn 1", "round 1", "section 10", "section 12", "sections 7 and 8", "a 2015 post", "D6",
    "zone 1", "zone 5", "zones 1 to 3", "with 4 to 6", "1, 2 and 3 run", "4, 5 and 6 in front",
    "its two effects", "on its own half of the line",
    # The limits of a die, and of a stat.
    "more than a 6", "a 6 always damages", "a 6 on the damage die", "below 1",
    # The base game's, and the units' own.
    "the 90° straight ahead", "5, 8, 10 or 11", "CQB 1",
    # The shape of the table, and of the field set-up.
    "48×48", "72×48", "48″ wide and 32″ deep", "steps of 15°", "within 0.1″", "0.6″ across",
    "six markers", "numbered 1 to 6", "six zones", "a third of the table", "the four quarters",
    "1 kill points, 2 artifact, 3 objectives, 4 capture and control, 5 zone control, 6 assassinate",
    "2 VP for your primary and 1 VP for the secondary",
    # What a diagram's own position holds.
    "between two it is", "3 DP each, and the Falcon 1", "has CV 3", "the third marker", "marker 1 is worth 2",
    "zones 1, 2 and 5",
]  # fmt: skip


def with_another(key):
    value = getattr(STANDARD, key)
    if isinstance(value, bool):
        return STANDARD.with_values({key: not value})
    least, most = STANDARD.range_of(key)
    return STANDARD.with_values({key: type(value)(most if value != most else least)})


def words_under(number, **values):
    return Reference(BOOK, HouseRules(**values)).paragraphs[number].words


def written_texts():
    yield from (paragraph.words for paragraph in written_paragraphs(BOOK).values())
    yield from coach_script("eggzone").lines.values()
    yield from (f"{definition.title}. {definition.caption}" for definition in DIAGRAMS)


def test_each_value_changes_its_own_paragraph_and_is_listed_under_every_one_that_it_changes():
    fill, unchanged, unlisted = subjects()["eggzone"].fill, [], []
    with_keys = {number: own.words for number, own in written_paragraphs(BOOK).items() if "{" in own.words}
    for key, setting in STANDARD.settings().items():
        rules = with_another(key)
        changed = [
            number
            for number, words in with_keys.items()
            if fill(words, rules) != paragraphs(BOOK)[number].words
        ]
        if setting.rule not in changed:
            unchanged.append(key)
        elsewhere = [number for number in changed if number != setting.rule]
        unlisted += [(key, number) for number in elsewhere if not Reference(BOOK, rules).differences(number)]
    assert (unchanged, unlisted) == ([], [])


def test_no_text_has_a_figure_of_its_own():
    allowed = re.compile("|".join(map(re.escape, sorted(NOT_SETTABLE, key=len, reverse=True))), re.I)
    left = [
        (figure, text)
        for text in written_texts()
        for figure in FIGURE.findall(allowed.sub("", text))
        if figure not in paragraphs(BOOK)
    ]
    assert left == []
    assert [words for words in NOT_SETTABLE if words.lower() not in " ".join(written_texts()).lower()] == []


@pytest.mark.parametrize("seed", range(9))
def test_every_text_fills_and_reads_properly(seed):
    rules, fill = random_rules(seed), subjects()["eggzone"].fill
    badly_worded = re.compile(
        r"[{}|#]|\(s\)|\.0″|  | [,.]|\b0 more|\+0\b|(?<![\d.])1 (dice|squads|points of|times)\b"
    )
    assert [
        text for text in (fill(text, rules).strip() for text in written_texts()) if badly_worded.search(text)
    ] == []


@pytest.mark.parametrize(
    ("number", "values", "words"),
    [
        ("1.11.1", {}, "more than a third of the army"),
        ("1.11.1", {"battlegroup_divisor": 2}, "more than half of the army"),
        ("1.11.3", {"small_army_points": 1000}, "1001 to 1500 points"),
        (
            "1.11",
            {"rare_squads": 0, "rare_squads_medium": 0},
            "no squads of a Rare unit under 1000 points, none",
        ),
        (
            "2.1",
            {"only_transports_enter": True},
            "Only transports enter on turn 1. The other reading: anyone may.",
        ),
        (
            "3.3",
            {"always_misses": 2, "cover_threshold": 30},
            "30% hidden has cover, and needs 2 more. A roll of 2 or less",
        ),
        ("4.3", {}, "half of their move"),
        ("4.5", {}, "On 1 they are unhurt. On 2 or 3 each rolls"),
        ("4.5", {"wreck_burns_roll": 1, "wreck_implodes_roll": 6}, "roll a die. On 1 to 5 each rolls"),
        ("5.2", {"medium_template_dp": 1}, "is 1.5″ with 1 to 3 DP and 2″ with 4 DP or more"),
        ("6.2", {"arrival_failures": 0}, "always arrives."),
        ("6.2", {"arrival_failures": 2}, "only 2 times in a game"),
        ("7.9.2", {}, "Def 1 needs 3+, Def 2 needs 4+, Def 3 needs 5+ and Def 4 needs 6"),
        ("7.9.2", {"cqb_energy": 5}, "Def 1 or 2 needs 2+, Def 3 needs 3+"),
        ("9.4.8", {}, "2 or 3 FP is 1 VP, 4 or 5 is 2, 6 or 7 is 3, 8 or 9 is 4, and 10 or more is 5."),
        ("9.4.8", {"lead_per_vp": 3, "most_vp_for_lead": 2}, "3 to 5 FP is 1 VP, and 6 or more is 2."),
        ("10.1", {"slow_move": 8}, "A move of over 6″ loses 2″."),
        ("F2.1", {}, "no terrain on 1, 1 piece on 2, 2 pieces on 3 or 4"),
        ("F5.3", {"zones_each": 1, "zones_on_edge": 1}, "roll 1 die,"),
    ],
)
def test_wording_follows_the_values(number, values, words):
    assert words in words_under(number, **values)


@pytest.mark.parametrize("seed", range(3))
def test_every_chart_opens_and_every_diagram_opens_or_says_why_not(seed):
    rules, shown = random_rules(seed), 0
    for number in paragraphs(BOOK):
        assert len(charts_for(number, rules)) == len(charts_for(number, None))
    for definition in DIAGRAMS:
        try:
            verdicts = Diagram(definition, rules).verdicts
        except InputError as error:
            assert str(error)
        else:
            shown += 1
            assert all(verdict.text for verdict in verdicts)
    assert shown > 0.9 * len(DIAGRAMS)


def test_a_diagram_watches_the_figure_in_force():
    usual, wide = (Diagram(diagrams_for("5.7")[0], rules) for rules in (None, HouseRules(explosion_range=6)))
    assert usual.verdicts[1].text.endswith("over 4″") and wide.verdicts[1].text.endswith("within 6″")


def test_the_coach_gives_the_figure_in_force():
    game = Stage(hot_zone=6).place("a", "Sabre", (10, 10)).place("b", "Hunter", (30, 30)).start().game
    assert "within 6″ of a grounded enemy" in Coach(()).tip(game, refusal=refused("5.3", "")).text


def test_a_search_finds_the_filled_in_words():
    assert list(Reference(BOOK, HouseRules(hot_zone=17)).search("17″")) == ["5.3"]
    assert Reference(BOOK, None).search("hot_zone") == {}


def test_a_search_keeps_only_the_keywords_that_match(eggzone):
    found, whole = eggzone("rules", "resilient").out, eggzone("rules", "1.5").out
    assert ("Resilient:" in found, "Tech Killer:" in found, "Tech Killer:" in whole) == (True, False, True)


def test_the_rules_command_takes_house_rules(eggzone):
    printed = " ".join(eggzone("rules", "5.3", "--house-rules", CLUB).out.split())
    assert printed.startswith("House rules: Thursday club")
    assert "more than 6″ from every" in printed and "6″ (usually 4″)" in printed
    assert (
        eggzone("rules", "5.3", "--house-rules", CLUB, "--json").json["house_rules"]["rules"]["hot_zone"] == 6
    )
    assert "has no house rules" in eggzone("rules", "--game", "deadzone", "--house-rules", CLUB).err


def test_the_measure_command_takes_house_rules(eggzone, tmp_path):
    models = [{"id": name, "side": 1, "squad": "b", "at": [x, 10]} for name, x in (("b1", 16), ("b2", 18.8))]
    questions = [{"ask": "landing", "at": [10, 10], "dp": 1, "side": 0}, {"ask": "coherency", "squad": "b"}]
    scene = tmp_path / "scene.json"
    scene.write_text(
        json.dumps({"table": [48, 48], "models": models, "questions": questions}), encoding="utf-8"
    )
    landing, coherency = eggzone("measure", scene, "--json").json["answers"]
    assert (landing["legal"], coherency["lost"]) == (True, [])
    landing, coherency = eggzone("measure", scene, "--house-rules", CLUB, "--json").json["answers"]
    assert (landing["rule"], len(coherency["lost"])) == ("5.3", 1)
