import json


def test_map_check_gives_a_board_of_cubes_square_by_square(eggzone):
    cubes = json.loads(eggzone("map", "check", "hab-stack", "--json").out)["cubes"]
    assert (cubes["levels"][3], cubes["objectives"]) == ([0, 3, 2, 0, 1, 0, 0, 0], ["B4", "E4", "D5", "G5"])
    assert {"between": ["E3", "E4"], "top": 2} in cubes["walls"]
    assert "  4  .   3*  2   .   1*  .c  .   .\n" in eggzone("map", "check", "hab-stack").out
