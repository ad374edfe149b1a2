"""The `setup` command under house rules."""


def test_setup_rolls_its_table_by_the_house_rules_and_names_them(eggzone, tmp_path):
    changes = {f"terrain_on_{face}": 1 for face in (1, 3, 4, 5, 6)} | {"marker_band": 6}
    path = tmp_path / "club.toml"
    path.write_text("[rules]\n" + "".join(f"{key} = {value}\n" for key, value in changes.items()), "utf-8")
    rolled = eggzone("setup", "--house-rules", path, "--json").json
    assert sorted(piece["quarter"] for piece in rolled["terrain"]) == [0, 1, 2, 3]
    assert all(18 <= y <= 30 for _, y in rolled["markers"])
    assert rolled["house_rules"]["rules"] == changes
