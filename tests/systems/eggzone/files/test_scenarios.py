import pytest
from msgspec.structs import replace

from game.errors import InputError
from game.files.library import MAPS, outdoor_maps
from game.systems.eggzone.files.library import SCENARIOS, battle_setup
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.scenarios import Scenario, fit_to_table, to_inches
from game.systems.eggzone.rules.steps.deployment import begin
from game.table.terrain import MarkerPurpose, Site, Table, TerrainKind, make_piece
from tests.paths import FIXTURES

MINE = 'format = 1\nname = "Mine"\nintel = "focal point"\ncaches = [[0.5, 0.5]]\n'


def written(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("table", outdoor_maps(), ids=lambda path: path.stem)
@pytest.mark.parametrize("path", SCENARIOS.paths(), ids=lambda path: path.stem)
def test_every_scenario_fits_every_map_with_a_building_for_each_thing_hidden_in_one(path, table):
    scenario, battle = SCENARIOS.read(path), begin(battle_setup(table, scenario=path))
    homes = [garrison_at(battle.terrain, objective.at) for objective in battle.state.objectives]
    housed = [home for home in homes if home is not None]
    assert (len(set(housed)), homes.count(None)) == (len(scenario.objectives), len(scenario.caches))
    assert all(battle.terrain.pieces[home].kind is TerrainKind.BUILDING for home in housed)
    assert len(battle.focal_points) == len(scenario.focal_points + scenario.strongpoints)
    buildings = len(scenario.intel_sites or battle.terrain.of_kind(TerrainKind.BUILDING))
    assert len(battle.state.intel_markers) == 2 * buildings * bool(scenario.intel)


def test_a_maps_own_markers_replace_only_the_kinds_that_the_scenario_uses():
    markers = Site(MarkerPurpose.OBJECTIVE, (6, 12)), Site(MarkerPurpose.FOCAL, (24, 6))
    table = replace(MAPS.get("meridian-square"), markers=markers)
    scenario = fit_to_table(SCENARIOS.get("smash-and-grab"), table)
    assert (to_inches(table, scenario.objectives), scenario.focal_points) == ([(6, 12)], ())


@pytest.mark.parametrize(
    ("name", "needed"), [("house-to-house", 4), ("listening-posts", 6), ("loose-talk", 1)]
)
def test_a_map_with_too_few_buildings_is_refused(name, needed):
    huts = tuple(
        make_piece(TerrainKind.BUILDING, [(5 * i, 0), (5 * i + 3, 0), (5 * i, 3)]) for i in range(needed)
    )
    assert fit_to_table(SCENARIOS.get(name), Table("Moor", 48, 48, huts)).name
    with pytest.raises(InputError, match=f"needs {needed} building.*Moor has {needed - 1}"):
        fit_to_table(SCENARIOS.get(name), Table("Moor", 48, 48, huts[1:]))


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [("\n", "\r\n", "utf-8-sig"), ("intel", "Intel", "utf-16"), ("focal point", "Focal  Point", "cp1252")],
)
def test_a_scenario_reads_the_same_however_it_is_typed(tmp_path, old, new, encoding):
    assert SCENARIOS.get(written(tmp_path, MINE.replace(old, new), encoding)) == SCENARIOS.get(
        written(tmp_path, MINE)
    )


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("= 1", "= 2", "newer"),
        ("0.5]", "24]", "caches 1 2"),
        ("caches", "cashes", "cashes"),
        ("focal", "vocal", "intel"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_place(tmp_path, old, new, complaint):
    with pytest.raises(InputError, match=f"mine.toml.*{complaint}"):
        SCENARIOS.get(written(tmp_path, MINE.replace(old, new)))


def test_a_scenario_of_format_1_opens_whole():
    assert SCENARIOS.read(FIXTURES / "scenario-1.toml") == Scenario(
        name="Everything at once",
        description="Every key of scenario format 1.",
        turns=5,
        focal_points=((0.5, 0.5),),
        strongpoints=((0.2, 0.2),),
        objectives=((0.8, 0.8),),
        caches=((0.1, 0.5), (0.9, 0.5)),
        intel="focal point",
        intel_sites=((0.3, 0.7),),
        barricades=2,
    )
