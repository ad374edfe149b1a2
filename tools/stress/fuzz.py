"""Gives mangled files to every reader. Each must quickly give a result or a clear refusal."""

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
from game.files.house_rules import read_house_rules
from game.files.tiled import read_table
from game.files.writing import write_file
from game.folders import user_path
from game.match.autosave import Autosave
from game.systems.deadzone.files.library import DEADZONE_BOARD, DEADZONE_FORCES, deadzone_setup
from game.systems.deathzap.files import library as deathzap
from game.systems.eggzone.cli.measure import measure
from game.systems.eggzone.files.armies import army_text, read_army
from game.systems.eggzone.files.house import data_in_use, standard_data
from game.systems.eggzone.files.library import ARMIES, QUICK_MAP, SCENARIOS, battle_setup
from game.systems.eggzone.files.lists import read_list
from game.systems.eggzone.files.plans import plan_bytes, read_plan
from game.systems.eggzone.files.sheets.export import export_files
from game.systems.eggzone.files.sheets.loading import load_sheets
from game.systems.eggzone.rehearsal.playing import plan_from_game
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.zone_mortalis.files.library import FORCES, MISSIONS, QUICK_BOARD, zone_mortalis_setup
from game.teach.lessons import syllabus
from game.teach.lessons.files import Lesson
from game.teach.progress import read_progress
from game.ui.settings import read_settings
from stress.findings import Findings, require
from stress.games import play_defaults, play_randomly, start_game
from stress.mangling import mangle
from stress.sandbox import ARMY_LIST, fresh_home

_TESTS = Path(__file__).resolve().parents[2] / "tests"
_TIME_LIMIT = 5  # seconds of processor time
_ROSTER = b"""<roster name="Host"><costLimits><costLimit name="pts" value="1250.0"/></costLimits><forces>
<force name="Armour Battlegroup" catalogueName="Scourge"><selections>
<selection name="Marauder Dropship" type="upgrade" number="1"/>
<selection name="Slayer Heavy Tank" type="unit" number="1"><selections>
<selection name="Slayer Heavy Tank" type="model" number="4"/>
</selections></selection></selections></force></forces></roster>"""

Files = dict[str, bytes]  # contents by name. The first is the one to open, and any one may be mangled


@dataclass(frozen=True)
class Reader:
    """One kind of file: a function that gives a valid sample, and one that reads and uses the file."""

    sample: Callable[[Random], Files]
    use: Callable[[Path], object]


def _one_of(paths: Callable[[], list[Path]], name: str = "") -> Callable[[Random], Files]:
    """Return a sampler that picks one of some files, and calls it `name` if that is given."""

    def sample(rng: Random) -> Files:
        path = rng.choice(sorted(paths()))
        return {name or f"sample{path.suffix}": path.read_bytes()}

    return sample


def _from_the_tests(pattern: str, name: str = "") -> Callable[[Random], Files]:
    return _one_of(lambda: [path for path in _TESTS.glob(pattern) if "expected" not in path.name], name)


@cache
def _saved(ruleset: str, decisions: int) -> Files:
    write_file(path := user_path("sample.eggsave"), saves.encode_game(play_randomly(ruleset, 1, decisions)))
    return {path.name: path.read_bytes()}


def _save(ruleset: str, rng: Random) -> Files:
    return _saved(ruleset, rng.choice([1, 12, 45]))


@cache
def _autosaved() -> Files:
    (autosave := Autosave(user_path())).write(play_randomly("deathzap", 1, 20))
    return {path.name: path.read_bytes() for path in sorted(autosave.folder.iterdir())}


@cache
def _plan() -> Files:
    return {"sample.eggplan": plan_bytes(plan_from_game(play_randomly("eggzone", 1, 40), 1))}


@cache
def _sheets(suffix: str) -> Files:
    """Return the house data's sheets for a few units only, to be quick."""
    few = standard_data().of(dict(list(standard_data().cards.items())[:12]), standard_data().deck)
    return {path.name: data for path, data in export_files(few, Path(f"house{suffix}")).items()}


def _load_sheets(path: Path) -> None:
    load_sheets(sorted(path.parent.glob(f"*{path.suffix}")), standard_data())


def _read_map_with_art(path: Path) -> None:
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


def _play_under_house_rules(path: Path) -> None:
    play_defaults(start_game("eggzone", battle_setup(rules=read_house_rules(path, STANDARD)), 1))


def _setup_reader(
    ruleset: str, file_library: library.FileLibrary[Any], setup: Callable[[Path], Any]
) -> Reader:
    """Return the reader of a file that a game is set up from. If it reads, the game must also start."""
    return Reader(
        _one_of(file_library.paths), lambda path: play_defaults(start_game(ruleset, setup(path), 1))
    )


def _map_reader(ruleset: str, name: str | Path, setup: Callable[[Path], Any]) -> Reader:
    return Reader(
        _one_of(lambda: [library.MAPS.find(name)]),
        lambda path: play_defaults(start_game(ruleset, setup(path), 1)),
    )


def _reopen(path: Path) -> None:
    try:
        play_defaults(open_game(path))
    except saves.StaleStep as stale:  # the window offers both
        play_defaults(stale.from_start())
        play_defaults(stale.from_present())


READERS: dict[str, Reader] = {
    **{f"save of {name}": Reader(partial(_save, name), _reopen) for name in registry.rulesets()},
    "autosave": Reader(lambda _: _autosaved(), _reopen),
    "plan": Reader(lambda _: _plan(), read_plan),
    "army": _setup_reader("eggzone", ARMIES, lambda path: battle_setup(armies=(path, path))),
    "army to mend": Reader(_one_of(ARMIES.paths), lambda path: army_text(read_army(path, True))),
    "typed list": Reader(lambda _: {"sample.txt": ARMY_LIST.encode()}, partial(read_list, rules=STANDARD)),
    "roster": Reader(lambda _: {"sample.ros": _ROSTER}, partial(read_list, rules=STANDARD)),
    "sheets": Reader(lambda _: _sheets(".csv"), _load_sheets),
    "workbook": Reader(lambda _: _sheets(".xlsx"), _load_sheets),
    "map from Tiled": Reader(_from_the_tests("cases/maps/**/*.tm[xj]"), _read_map_with_art),
    "map of eggzone": _map_reader("eggzone", QUICK_MAP, battle_setup),
    "map of zone-mortalis": _map_reader("zone-mortalis", QUICK_BOARD, zone_mortalis_setup),
    "map of deathzap": _map_reader("deathzap", deathzap.HOME_TABLE, deathzap.deathzap_setup),
    "map of deadzone": _map_reader("deadzone", DEADZONE_BOARD, deadzone_setup),
    "scenario": _setup_reader("eggzone", SCENARIOS, lambda path: battle_setup(scenario=path)),
    "force of zone-mortalis": _setup_reader(
        "zone-mortalis", FORCES, lambda path: zone_mortalis_setup(forces=(path, path))
    ),
    "mission of zone-mortalis": _setup_reader(
        "zone-mortalis", MISSIONS, lambda path: zone_mortalis_setup(mission=path)
    ),
    "force of deathzap": _setup_reader(
        "deathzap", deathzap.FORCES, lambda path: deathzap.deathzap_setup(forces=(path, path))
    ),
    "mission of deathzap": _setup_reader(
        "deathzap", deathzap.MISSIONS, lambda path: deathzap.deathzap_setup(mission=path)
    ),
    "force of deadzone": _setup_reader(
        "deadzone", DEADZONE_FORCES, lambda path: deadzone_setup(forces=(path, path))
    ),
    "lesson": Reader(
        _one_of(lambda: [lesson.path for lesson in syllabus.bundled_lessons()]),
        lambda path: Lesson(path).steps,
    ),
    "settings": Reader(_from_the_tests("fixtures/settings-*", "settings.json"), lambda _: read_settings()),
    "progress": Reader(_from_the_tests("fixtures/progress-*", "progress.json"), lambda _: read_progress()),
    "house data": Reader(_from_the_tests("fixtures/house-*.json", "house.json"), lambda _: data_in_use()),
    "house rules": Reader(_from_the_tests("fixtures/house-rules-*"), _play_under_house_rules),
    "measure scene": Reader(_from_the_tests("cases/geometry/*.json"), _measure),
}


def run(first_seed: int, files: int) -> Findings:
    findings, slowest = Findings(), 0.0
    for seed in range(first_seed, first_seed + files):
        name, rng = list(READERS)[seed % len(READERS)], Random(seed)
        with findings.recording_failure(f"seed {seed} ({name})"), fresh_home():
            path = _write_mangled(READERS[name].sample(rng), rng)
            started, outcome = time.process_time(), "read"
            try:
                with warnings.catch_warnings(action="error", category=RuntimeWarning):  # an overflow
                    READERS[name].use(path)
            except InputError as error:
                outcome = "refused"
                require(str(error).strip(), "it was refused without a word")
            slowest = max(slowest, taken := time.process_time() - started)
            require(taken < _TIME_LIMIT, f"it took {taken:.0f} seconds")
            findings.counts[f"{name}: {outcome}"] += 1
    findings.notes.append(f"The slowest took {slowest:.1f} s.")
    return findings


def _write_mangled(files: Files, rng: Random) -> Path:
    """Write the files with one of them mangled, and return the path of the one to open."""
    user_path().mkdir(exist_ok=True)
    victim = rng.choice(list(files))
    for name, data in files.items():
        damage = _mangle_archive if name.endswith(".xlsx") else mangle
        user_path(name).write_bytes(damage(data, rng) if name == victim else data)
    return user_path(next(iter(files)))


def _mangle_archive(data: bytes, rng: Random) -> bytes:
    """Mangle one file inside a zip archive. Damage to the archive itself would only fail its checksum."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as copy:
        victim = rng.choice(source.namelist())
        for name in source.namelist():
            copy.writestr(name, mangle(source.read(name), rng) if name == victim else source.read(name))
    return packed.getvalue()
