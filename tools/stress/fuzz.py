"""Gives every reader mangled files. It must give a result or a clear refusal, and quickly."""

import io
import shutil
import time
import warnings
import zipfile
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

from game import registry
from game.engine import saves
from game.errors import InputError
from game.files import library
from game.files.games import open_game
from game.files.tiled import read_table
from game.files.writing import write_file
from game.folders import personal
from game.match.autosave import Autosave
from game.systems.deadzone.files.library import DEADZONE_BOARD, DEADZONE_FORCES, deadzone_setup
from game.systems.deathzap.files import library as deathzap
from game.systems.eggzone.cli.measure import measure
from game.systems.eggzone.files.armies import army_text, read_army
from game.systems.eggzone.files.house import in_use, standard
from game.systems.eggzone.files.library import ARMIES, QUICK_MAP, SCENARIOS, battle_setup
from game.systems.eggzone.files.lists import read_list
from game.systems.eggzone.files.plans import plan_bytes, read_plan
from game.systems.eggzone.files.sheets.export import exported
from game.systems.eggzone.files.sheets.loading import load_sheets
from game.systems.eggzone.rehearsal.playing import plan_of
from game.systems.zone_mortalis.files.library import FORCES, MISSIONS, QUICK_BOARD, zone_mortalis_setup
from game.teach.lessons import syllabus
from game.teach.lessons.files import Lesson
from game.teach.progress import read_progress
from game.ui.settings import read_settings
from stress.findings import Findings, require
from stress.games import carry_on, played, start
from stress.mangling import mangled
from stress.sandbox import ARMY_LIST, fresh_home

_TESTS = Path(__file__).resolve().parents[2] / "tests"
_SLOWEST = 5  # seconds of processor time
_ROSTER = b"""<roster name="Host"><costLimits><costLimit name="pts" value="1250.0"/></costLimits><forces>
<force name="Armour Battlegroup" catalogueName="Scourge"><selections>
<selection name="Marauder Dropship" type="upgrade" number="1"/>
<selection name="Slayer Heavy Tank" type="unit" number="1"><selections>
<selection name="Slayer Heavy Tank" type="model" number="4"/>
</selections></selection></selections></force></forces></roster>"""

Files = dict[str, bytes]  # by name. The first is the one to open, and any one may be mangled


@dataclass(frozen=True)
class Reader:
    sample: Callable[[Random], Files]
    use: Callable[[Path], object]


def _one_of(paths: Callable[[], list[Path]], name: str = "") -> Callable[[Random], Files]:
    def sample(rng: Random) -> Files:
        path = rng.choice(sorted(paths()))
        return {name or f"sample{path.suffix}": path.read_bytes()}

    return sample


def _from_the_tests(pattern: str, name: str = "") -> Callable[[Random], Files]:
    return _one_of(lambda: [path for path in _TESTS.glob(pattern) if "expected" not in path.name], name)


@cache
def _saved(ruleset: str, decisions: int) -> Files:
    write_file(path := personal("sample.eggsave"), saves.packed(played(ruleset, 1, decisions)))
    return {path.name: path.read_bytes()}


def _save(ruleset: str, rng: Random) -> Files:
    return _saved(ruleset, rng.choice([1, 12, 45]))


@cache
def _autosaved() -> Files:
    (autosave := Autosave(personal())).write(played("deathzap", 1, 20))
    return {path.name: path.read_bytes() for path in sorted(autosave.folder.iterdir())}


@cache
def _plan() -> Files:
    return {"sample.eggplan": plan_bytes(plan_of(played("eggzone", 1, 40), 1))}


@cache
def _sheets(suffix: str) -> Files:
    """Of a few units, to be quick."""
    few = standard().of(dict(list(standard().cards.items())[:12]), standard().deck)
    return {path.name: data for path, data in exported(few, Path(f"house{suffix}")).items()}


def _load_sheets(path: Path) -> None:
    load_sheets(sorted(path.parent.glob(f"*{path.suffix}")), standard())


def _with_art(path: Path) -> None:
    shutil.copytree(
        _TESTS / "cases" / "maps",
        path.parent,
        ignore=shutil.ignore_patterns("*.tmx", "*.json"),
        dirs_exist_ok=True,
    )
    read_table(path)


def _measure(path: Path) -> None:
    with redirect_stdout(io.StringIO()):
        measure(path)


def _part_of(ruleset: str, shelf: library.Shelf[Any], setup: Callable[[Path], Any]) -> Reader:
    """What a game is set up from must also start one."""
    return Reader(_one_of(shelf.paths), lambda path: carry_on(start(ruleset, setup(path), 1)))


def _board(ruleset: str, name: str | Path, setup: Callable[[Path], Any]) -> Reader:
    return Reader(
        _one_of(lambda: [library.MAPS.find(name)]), lambda path: carry_on(start(ruleset, setup(path), 1))
    )


def _reopen(path: Path) -> None:
    try:
        carry_on(open_game(path))
    except saves.StaleStep as stale:  # the window offers both
        carry_on(stale.from_start())
        carry_on(stale.from_present())


READERS: dict[str, Reader] = {
    **{f"save of {name}": Reader(partial(_save, name), _reopen) for name in registry.rulesets()},
    "autosave": Reader(lambda _: _autosaved(), _reopen),
    "plan": Reader(lambda _: _plan(), read_plan),
    "army": _part_of("eggzone", ARMIES, lambda path: battle_setup(armies=(path, path))),
    "army to mend": Reader(_one_of(ARMIES.paths), lambda path: army_text(read_army(path, True))),
    "typed list": Reader(lambda _: {"sample.txt": ARMY_LIST.encode()}, read_list),
    "roster": Reader(lambda _: {"sample.ros": _ROSTER}, read_list),
    "sheets": Reader(lambda _: _sheets(".csv"), _load_sheets),
    "workbook": Reader(lambda _: _sheets(".xlsx"), _load_sheets),
    "map from Tiled": Reader(_from_the_tests("cases/maps/**/*.tm[xj]"), _with_art),
    "map of eggzone": _board("eggzone", QUICK_MAP, battle_setup),
    "map of zone-mortalis": _board("zone-mortalis", QUICK_BOARD, zone_mortalis_setup),
    "map of deathzap": _board("deathzap", deathzap.HOME_TABLE, deathzap.deathzap_setup),
    "map of deadzone": _board("deadzone", DEADZONE_BOARD, deadzone_setup),
    "scenario": _part_of("eggzone", SCENARIOS, lambda path: battle_setup(scenario=path)),
    "force of zone-mortalis": _part_of(
        "zone-mortalis", FORCES, lambda path: zone_mortalis_setup(forces=(path, path))
    ),
    "mission of zone-mortalis": _part_of(
        "zone-mortalis", MISSIONS, lambda path: zone_mortalis_setup(mission=path)
    ),
    "force of deathzap": _part_of(
        "deathzap", deathzap.FORCES, lambda path: deathzap.deathzap_setup(forces=(path, path))
    ),
    "mission of deathzap": _part_of(
        "deathzap", deathzap.MISSIONS, lambda path: deathzap.deathzap_setup(mission=path)
    ),
    "force of deadzone": _part_of(
        "deadzone", DEADZONE_FORCES, lambda path: deadzone_setup(forces=(path, path))
    ),
    "lesson": Reader(
        _one_of(lambda: [own.path for own in syllabus.shipped()]), lambda path: Lesson(path).steps
    ),
    "settings": Reader(_from_the_tests("fixtures/settings-*", "settings.json"), lambda _: read_settings()),
    "progress": Reader(_from_the_tests("fixtures/progress-*", "progress.json"), lambda _: read_progress()),
    "house data": Reader(_from_the_tests("fixtures/house-*", "house.json"), lambda _: in_use()),
    "measure scene": Reader(_from_the_tests("cases/geometry/*.json"), _measure),
}


def run(first_seed: int, files: int) -> Findings:
    findings, slowest = Findings(), 0.0
    for seed in range(first_seed, first_seed + files):
        name, rng = list(READERS)[seed % len(READERS)], Random(seed)
        with findings.watching(f"seed {seed} ({name})"), fresh_home():
            path = _lay_out(READERS[name].sample(rng), rng)
            started, outcome = time.process_time(), "read"
            try:
                with warnings.catch_warnings(action="error", category=RuntimeWarning):  # an overflow
                    READERS[name].use(path)
            except InputError as error:
                outcome = "refused"
                require(str(error).strip(), "it was refused without a word")
            slowest = max(slowest, taken := time.process_time() - started)
            require(taken < _SLOWEST, f"it took {taken:.0f} seconds")
            findings.counts[f"{name}: {outcome}"] += 1
    findings.notes.append(f"The slowest took {slowest:.1f} s.")
    return findings


def _lay_out(files: Files, rng: Random) -> Path:
    personal().mkdir(exist_ok=True)
    victim = rng.choice(list(files))
    for name, data in files.items():
        mangle = _mangled_inside if name.endswith(".xlsx") else mangled
        personal(name).write_bytes(mangle(data, rng) if name == victim else data)
    return personal(next(iter(files)))


def _mangled_inside(data: bytes, rng: Random) -> bytes:
    """Damage to an archive itself would only fail its checksum."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as copy:
        victim = rng.choice(source.namelist())
        for name in source.namelist():
            copy.writestr(name, mangled(source.read(name), rng) if name == victim else source.read(name))
    return packed.getvalue()
