"""Opening Egg Zone's plans, scenarios and army lists, whether named, dropped, pasted or picked."""

from pathlib import Path

from game.systems.eggzone.files.library import ARMIES, SCENARIOS
from game.systems.eggzone.files.lists import FOREIGN_SUFFIXES, holds_an_army, read_list, read_pasted
from game.systems.eggzone.files.lists.mentions import ImportedArmy
from game.systems.eggzone.files.plans import PLANS
from game.systems.eggzone.files.scenarios import is_scenario
from game.systems.eggzone.files.sheets.grids import SUFFIXES as SHEET_SUFFIXES
from game.systems.eggzone.rules.army.army_limits import is_legal
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.ui.armies.builder import BuilderScreen
from game.systems.eggzone.ui.armies.document import ArmyDocument
from game.systems.eggzone.ui.armies.report import ReportDialog
from game.systems.eggzone.ui.armies.start_battle import take_to_setup
from game.systems.eggzone.ui.rehearsal.screen import RehearsalScreen
from game.systems.eggzone.ui.setup import SetupScreen
from game.ui.dialogs import tell
from game.ui.house_rules.picker import HouseRulesPicker
from game.ui.screen import Host, bring_forward, rules_in_force

SUFFIXES = (*PLANS.suffixes, SCENARIOS.suffix, ARMIES.suffix, *FOREIGN_SUFFIXES, *SHEET_SUFFIXES, ".json")


def is_house_sheet(path: Path) -> bool:
    """Return whether a file is a spreadsheet of house units or cards, and not of an army."""
    return path.suffix.lower() in SHEET_SUFFIXES and not holds_an_army(path)


def open_file(host: Host, path: Path) -> bool:
    """Open a file that has one of `SUFFIXES`. Return False for JSON that is no army, which may be a save."""
    suffix = path.suffix.lower()
    if suffix in PLANS.suffixes:
        host.push(RehearsalScreen(host, PLANS.read(path), path))
    elif suffix == SCENARIOS.suffix and is_scenario(path):
        scenario = SCENARIOS.read(path)
        bring_forward(host, SetupScreen).offer_scenario(scenario)
    elif suffix == ".json" and not holds_an_army(path):
        return False
    else:
        rules = _rules_to_judge_by(host)
        imported = read_list(path, keep_unknown=True, rules=rules)
        if is_legal(imported.army, rules) and not imported.lines:
            take_to_setup(host, imported.army, rules)
        else:
            _open_in_builder(host, imported, rules, path)
    return True


def open_text(host: Host, text: str) -> None:
    """Read text as an army list, and open it in the builder."""
    if text.strip():
        rules = _rules_to_judge_by(host)
        _open_in_builder(host, read_pasted(text, rules=rules), rules)
    else:
        tell(
            host,
            "There is no text to paste",
            "Copy an army list or house rules from a message, a forum or an editor first.",
        )


def _rules_to_judge_by(host: Host) -> HouseRules:
    """Return the rules of the screen that an army is brought to, or else the last that were picked."""
    rules = rules_in_force(host)
    return rules if isinstance(rules, HouseRules) else HouseRulesPicker(host, STANDARD).rules


def _open_in_builder(host: Host, imported: ImportedArmy, rules: HouseRules, path: Path | None = None) -> None:
    document = ArmyDocument(imported.army, rules, path)
    host.push(BuilderScreen(host, document))
    if imported.lines:
        document.save()
        host.push(ReportDialog(host, imported, rules))
