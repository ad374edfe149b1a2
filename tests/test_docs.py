import re

import game
from game import registry
from game.systems.eggzone.files.lists import read_pasted
from game.systems.eggzone.rules.army.army_limits import is_legal
from game.systems.eggzone.rules.house_rules import STANDARD
from game.teach.reference import entry_for, paragraphs
from tests.paths import ROOT


def test_every_rule_number_in_the_rules_opens_a_paragraph():
    sources = "".join(
        path.read_text(encoding="utf-8")
        for package in ("rules", "field_setup", "rehearsal")
        for path in (ROOT / "game" / "systems").glob(f"*/{package}/**/*.py")
    )
    numbers = set(re.findall(r'"([A-Z]*\d+(?:\.\d+)+)"', sources))
    assert len(numbers) > 30
    assert [
        number for number in numbers if not any(entry_for(own, number) for own in registry.rulesets())
    ] == []


def test_every_paragraph_that_governs_play_has_a_test():
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    covered = {
        number
        for numbers in re.findall(r"^@covers\((.*)\)$", sources, re.MULTILINE)
        for number in re.findall(r"[A-Z]*[\d.]+", numbers)
    }
    assert covered == {
        number
        for own in registry.rulesets()
        for number, paragraph in paragraphs(own).items()
        if paragraph.governs_play
    }


def test_the_reference_has_every_paragraph_of_the_rulebook():
    sizes = [16, 3, 4, 5, 7, 4, 9, 6, 4, 7, 3, 9]
    parts = {
        "1.11": 4,
        "2.2": 4,
        "4.4": 3,
        "7.4": 2,
        "7.5": 3,
        "7.6": 3,
        "7.9": 5,
        "8.4": 2,
        "8.5": 12,
        "8.6": 8,
    }
    parts |= {"9.2": 5, "9.3": 4, "9.4": 8, "10.6": 5, "10.7": 2} | {
        str(i): size for i, size in enumerate(sizes, 1)
    }
    assert set(paragraphs("eggzone")) == {
        f"{whole}.{i + 1}" for whole, size in parts.items() for i in range(size)
    }


def test_the_api_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "commands.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec(example, {})
    assert re.fullmatch(r"(UCM wins|Scourge wins|A draw) \(\d, \d\)\n", capsys.readouterr().out)


def test_the_promised_names_are_there():
    promised = {"Game", "IllegalAnswer", "InputError", "RandomPlayer", "load_game", "new_game", "save_game"}
    assert promised <= {name for name in game.__all__ if hasattr(game, name)}


def test_the_example_list_is_legal_and_needs_no_guess_at_a_unit():
    (example,) = re.findall(
        r"```text\n(.*?)```", (ROOT / "docs" / "armies.md").read_text(encoding="utf-8"), re.DOTALL
    )
    imported = read_pasted(example, rules=STANDARD)
    assert (is_legal(imported.army, STANDARD), imported.guesses) == (True, ())
