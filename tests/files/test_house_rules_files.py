import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.rule_values import Number
from game.errors import InputError
from game.files.house_rules import find_set, house_rules_text, is_house_rules, kept_sets, read_house_rules
from game.files.house_rules.keys import search
from game.files.house_rules.lines import split_lines
from game.files.house_rules.values import WrongValue, read_value, written
from game.files.writing import write_file
from game.systems.eggzone.rules.house_rules import STANDARD
from game.teach.reference import main_titles
from tests.paths import FIXTURES, ROOT

CLUB_FILE = FIXTURES / "house-rules-1.toml"
CLUB = STANDARD.with_values(
    {"hot_zone": 6.0, "cover_penalty": 1, "coherency": 2.5, "only_transports_enter": True}
).named("Thursday club")


@pytest.fixture
def read(tmp_path):
    def read_typed(text, encoding="utf-8"):
        (path := tmp_path / "Our club.toml").write_bytes(text.encode(encoding))
        return read_house_rules(path, STANDARD)

    return read_typed


def changes(rules):
    return {change.key: change.value for change in rules.differences()}


def test_format_1_opens():
    assert read_house_rules(CLUB_FILE, STANDARD) == CLUB


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_type_it_is_the_same_as_a_clean_one(read, encoding):
    text = (
        '```toml\r\nName: “Thursday club”\r\n\r\n[ House Rules ]\r\n  Hot Zone = 6" # Dave\'s "big" idea\r\n'
        "COVER-PENALTY:1\r\ncoherency\xa0=\t2,5 inches\r\nonly transports enter = Yes\r\n```"
    )
    assert read(text, encoding) == CLUB


@pytest.mark.parametrize(
    "text",
    [
        "hot_zone = 6",
        "[rules]\nhot_zone = 6.0\nformat = 1",
        "rules.hot_zone = 6",
        "rules = { hot_zone = 6 }",
        '[rules]\n"hot zone" = "6\\""',
        *(f"hot_zone = {six}" for six in ('6"', '"6″"', "6”", "6''", '"6 inches"', "6in", "+6", "6e0")),
    ],
)
def test_a_distance_may_be_written_in_many_ways_and_the_file_names_the_set(read, text):
    rules = read(text)
    assert (rules.name, changes(rules), type(rules.hot_zone)) == ("Our club", {"hot_zone": 6}, float)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("coherency", "2½″", 2.5),
        ("coherency", '2 1/2"', 2.5),
        ("coherency", "2,500", 2.5),
        ("small_army_points", "1,200 pts", 1200),
        ("small_army_points", "1_200", 1200),
        ("arrival_roll", "5+", 5),
        ("cover_threshold", "75 %", 75),
        ("cover_penalty", "1.0", 1),
        ("every_search_counts", "ON", True),
        ("every_search_counts", "Every search", True),
        ("each_flame_burns", "no", False),
        ("each_flame_burns", "False", False),
    ],
)
def test_each_kind_of_value_is_read_with_its_unit(read, key, typed, value):
    found = getattr(read(f"{key} = {typed}"), key)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hot_zone = 40", "hot_zone is 40, but must be from 0″ to 24″. The nearest is 24"),
        ("cover_penalty = 2.5", "must be a whole number from 0 to 5. The nearest is 3"),
        ("cover_penalty = -1", "Leave out the minus sign: 1"),
        ("cover_threshold = 0.75", "The nearest is 75"),
        ("hot_zone = nan", "hot_zone is “nan”, and must be a number of inches from 0″ to 24″"),
        ("hot_zone = 1e999", "must be a number of inches"),
        ("hot_zone = 15 cm", "hot_zone is “15 cm”, and must be a number of inches"),
        ("hot_zone = [6]", "must be a number of inches"),
        ("hot_zone =", "hot_zone is empty"),
        ("cover_penalty = true", "cover_penalty is “true”, and must be a whole number"),
        (
            "each_flame_burns = ture",
            "must be true (“Each weapon”) or false (“The squad”). The nearest is true",
        ),
        ("wreck_burns_roll = 5", "must be less than wreck_implodes_roll, which is 4. The nearest is 3"),
        ("wreck_implodes_roll = 2", "must be more than wreck_burns_roll, which is 2. The nearest is 3"),
        ("hotzone = 6", "there is no key “hotzone”. The nearest is hot_zone (5.3, "),
        ("Extra move on a road = 3", "The nearest is road_bonus"),
        ("turns = 5", "The nearest is game_length"),
        ("nme = 'Ours'", "The nearest is name"),
        ("Coherency = 4", "coherency is given twice, here and on line 2"),
        ("hot_zone 6", "“hot_zone 6” is not of the form key = value"),
        ("[aircraft]", "“[aircraft]” is not a table of this file"),
        ("format = one", "format is “one”, and must be 1"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_the_nearest_right_thing(read, line, message):
    with pytest.raises(InputError, match=r"Our club\.toml: line 3: ") as refusal:
        read(f"[rules]\ncoherency = 2\n{line}")
    assert message in str(refusal.value)


def test_a_pair_may_move_past_each_others_usual_values(read):
    assert changes(read("wreck_burns_roll = 5\nwreck_implodes_roll = 6")) == {
        "wreck_burns_roll": 5,
        "wreck_implodes_roll": 6,
    }


def test_several_mistakes_are_reported_together(read):
    with pytest.raises(InputError, match=r"(?s)line 1: .*hot_zone.*line 2: .*coherency"):
        read("hot_zon = 6\ncoherency = 99")


def test_a_newer_format_is_refused_as_such_and_not_for_its_keys(read):
    with pytest.raises(InputError, match=r"newer Egg Zone \(house-rules format 2; this one reads 1\)"):
        read("format = 2\n[rules]\nwarp_range = 3")


@pytest.mark.parametrize("name", ["army-2.toml", "scenario-1.toml", "save-2.eggsave", "settings-1.json"])
def test_a_file_of_another_kind_is_refused_as_such(name):
    with pytest.raises(InputError, match="not a house-rules file"):
        read_house_rules(FIXTURES / name, STANDARD)


def test_no_other_kind_of_file_is_taken_for_house_rules():
    paths = [*FIXTURES.glob("*.toml"), *(ROOT / "assets" / "scenarios").glob("*.toml")]
    assert [path for path in paths if is_house_rules(path, STANDARD)] == [CLUB_FILE]


@settings(max_examples=60)
@given(st.sampled_from(["hot_zone", "cover_threshold", "each_flame_burns"]), st.text('0159.,-+e_ ½/"%#²٣n'))
def test_whatever_is_typed_is_a_right_value_or_is_refused_with_one(key, typed):
    try:
        value = read_value(key, STANDARD.settings()[key], split_lines(f"{key} = {typed}")[0].value)
    except WrongValue as wrong:
        value = getattr(STANDARD, key) if wrong.nearest is None else wrong.nearest
    assert type(getattr(STANDARD.with_values({key: value}), key)) is type(getattr(STANDARD, key))


def test_every_value_reads_back_as_it_is_shown_and_as_it_is_written():
    for key, setting in STANDARD.settings().items():
        for value in (setting.least, setting.most) if isinstance(setting, Number) else (False, True):
            assert read_value(key, setting, setting.show(value)) == value
            assert read_value(key, setting, written(value)) == value


def test_only_what_differs_is_written_as_plain_toml_and_each_line_explains_itself(read):
    rules = CLUB.named('Dave\'s "#1" \\ club')
    text = house_rules_text(rules)
    assert tomllib.loads(text) == {"format": 1, "name": rules.name, "rules": changes(CLUB)}
    assert f"# 5.3, {STANDARD.settings()['hot_zone'].label}; usually 4\n" in text
    assert read(text) == rules
    assert house_rules_text(rules, text) == text


def test_a_players_comments_and_order_survive_a_save(read):
    before = (
        "# Agreed in May\nname = Ours # for now\n\n# Aircraft\nHot zone = 6\" # Dave's idea\n"
        "# Cover is too good\ncover_penalty = 1 # on trial\ncoherency = 2 # tight\n# The end\n"
    )
    rules = read(before).with_values({"hot_zone": 7.0, "cover_penalty": 2})
    assert house_rules_text(rules, before) == (
        'format = 1\n# Agreed in May\nname = "Ours"  # for now\n\n[rules]\n\n# Aircraft\n'
        "hot_zone = 7   # Dave's idea\n# Cover is too good\n# cover_penalty: on trial\n"
        "coherency = 2  # tight\n# The end\n"
    )


def test_the_games_own_comment_goes_with_its_line():
    plain = STANDARD.named(CLUB.name)
    assert house_rules_text(plain, house_rules_text(CLUB)) == house_rules_text(plain)


def test_a_kept_set_is_found_by_its_name_or_its_files(home):
    write_file(path := home / "house-rules" / "ours.toml", CLUB_FILE.read_bytes())
    assert kept_sets(STANDARD).read_all() == ({path: CLUB}, [])
    assert {find_set(source, STANDARD) for source in ("thursday CLUB", "Ours", "ours.toml", str(path))} == {
        path
    }
    with pytest.raises(
        InputError, match=r"no file or set of house rules “theirs”\. Your sets are: Thursday club"
    ):
        find_set("theirs", STANDARD)


@pytest.mark.parametrize(
    ("query", "found", "left_out"),
    [
        ("5.3", "garrison_hot_zone", "aa_reaction_penalty"),
        ("1.1", None, "rare_squads"),
        ("hot_zone enemy ground", "hot_zone", "garrison_hot_zone"),
        ("Searching", "search_target", "hot_zone"),
        ("aircraft penalty", "aa_reaction_penalty", "cover_penalty"),
        ("hot landing zone", "garrison_hot_zone", "small_template"),
        ("manning the walls", "body_cover_penalty", "low_wall"),
        ("f2", "terrain_gap", "zone_depth"),
    ],
)
def test_a_search_goes_by_words_key_chapter_or_paragraph(query, found, left_out):
    keys = search(query, STANDARD, main_titles())
    assert found in keys if found else keys == []
    assert left_out not in keys
