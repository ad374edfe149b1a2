from game.records import append_unique


def test_append_unique_keeps_the_first_of_each_item_in_order():
    assert append_unique(("Move",), "Fight") == ("Move", "Fight")
    assert append_unique(("Move", "Fight"), "Move") == ("Move", "Fight")
    assert append_unique(("Move", "Move"), "Fight") == ("Move", "Fight")
