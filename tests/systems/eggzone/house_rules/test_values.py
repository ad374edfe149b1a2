"""What holds for every value of the house rules."""

from importlib import import_module
from pathlib import Path

import pytest

from game.engine.rule_values import Number
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.teach.reference import paragraphs

SETTINGS = HouseRules.settings()


def test_every_value_has_a_test_in_which_it_changes_a_ruling():
    names = [path.stem for path in Path(__file__).parent.glob("test_*.py")]
    modules = [import_module(f"tests.systems.eggzone.house_rules.{name}") for name in names]
    tests = [test for module in modules for name, test in vars(module).items() if name.startswith("test_")]
    assert {key for test in tests for key in getattr(test, "changed_keys", ())} == set(SETTINGS)


def test_every_field_but_the_name_has_a_label_of_its_own_and_a_paragraph():
    assert set(HouseRules.__struct_fields__) - set(SETTINGS) == {"name"}
    assert len({setting.label for setting in SETTINGS.values()}) == len(SETTINGS)
    assert {setting.rule for setting in SETTINGS.values()} <= set(paragraphs("field-setup"))
    assert set(map(HouseRules.chapter_of, SETTINGS)) == set(HouseRules.chapters)


def test_a_figure_may_go_to_each_end_of_its_range_and_no_further():
    for key in (key for key, setting in SETTINGS.items() if isinstance(setting, Number)):
        least, most = STANDARD.range_of(key)
        assert least <= getattr(STANDARD, key) <= most and least < most
        for end, beyond in (least, least - 1), (most, most + 1):
            assert getattr(STANDARD.with_values({key: end}), key) == end
            with pytest.raises(ValueError, match=key):
                STANDARD.with_values({key: beyond})
