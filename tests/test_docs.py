import re
from pathlib import Path

import game
from game.teach.reference import entry_for

ROOT = Path(__file__).parent.parent


def test_every_rule_number_in_the_rules_opens_a_paragraph():
    sources = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "game" / "rules" / "eggzone").glob("*.py")
    )
    numbers = set(re.findall(r'"(\d+(?:\.\d+)+)"', sources))
    assert len(numbers) > 30
    assert [number for number in numbers if not entry_for("eggzone", number)] == []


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
