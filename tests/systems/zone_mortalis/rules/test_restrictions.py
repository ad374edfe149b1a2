import pytest
from msgspec.structs import replace

from game.systems.zone_mortalis.files.catalogue import catalogue
from game.systems.zone_mortalis.rules.army.forces import Force, Model, Unit
from game.systems.zone_mortalis.rules.army.restrictions import check_model, force_faults
from tests.systems.eggzone.staging import covers

model = catalogue().model


def unit(profile, count=1, weapons=None):
    one = model(profile, weapons)
    return Unit(one.profile.name, (one,) * count)


def changed(name, **figures):
    return Model(replace(model(name).profile, **figures))


def breaches(*units):
    return [fault.rule for fault in force_faults(Force("Ours", "Orks", units))]


@covers("Z2.1")
def test_only_infantry_and_dreadnoughts_may_be_taken():
    assert breaches(unit("Guardsman"), unit("Dreadnought")) == []
    assert (
        str(check_model(model("Leman Russ Tank")))
        == "Leman Russ Tank is neither infantry nor a dreadnought (Z2.1)"
    )
    assert check_model(changed("Guardsman", keywords=("monster",))).rule == "Z2.1"


@covers("Z2.1", "Z2.4")
@pytest.mark.parametrize(("name", "rule"), [("Dreadnought", "Z2.1"), ("Ogryn", "Z2.4")])
def test_a_base_may_be_60_mm_and_no_more(name, rule):
    inside, on, outside = (check_model(changed(name, base=base)) for base in (59.9, 60, 60.1))
    assert inside and on
    assert (outside.allowed, outside.rule, outside.measured, outside.limit) == (False, rule, 60.1, 60)


@covers("Z2.2")
def test_nothing_that_flies_may_be_taken():
    assert breaches(unit("Assault Marine", 5)) == ["Z2.2"]
    assert check_model(changed("Dreadnought", keywords=("dreadnought", "fly"))).rule == "Z2.2"


@covers("Z2.3")
def test_no_model_may_carry_an_indirect_weapon():
    assert breaches(unit("Mortar Team", weapons=["Lasgun", "Lascannon"])) == []
    squad = Unit("Squad", (model("Guardsman"), model("Guardsman", ["Lasgun", "Mortar"])))
    (fault,) = force_faults(Force("Ours", "Orks", (squad,)))
    assert str(fault) == "Squad: Mortar fires indirectly, and no such weapon may be taken (Z2.3)"


@covers("Z2.4")
def test_a_unit_has_up_to_15_models_and_a_force_1_to_20_units():
    assert [breaches(unit("Ork Boy", count)) for count in (14, 15, 16)] == [[], [], ["Z2.4"]]
    sizes = 0, 1, 19, 20, 21
    assert [breaches(*[unit("Ork Boy")] * count) for count in sizes] == [["Z2.4"], [], [], [], ["Z2.4"]]


@covers("Z2.4")
@pytest.mark.parametrize(
    ("figures", "difference"),
    [
        ({"move": 7}, "Move"),
        ({"toughness": 5}, "Toughness"),
        ({"save": 2}, "saves"),
        ({"invulnerable": 5}, "saves"),
        ({"keywords": ("infantry", "character")}, "keywords"),
        ({"deep_strike": True}, "keywords"),
    ],
)
def test_the_models_of_a_unit_share_some_figures(figures, difference):
    marine = model("Space Marine")
    assert (
        breaches(Unit("Squad", (marine, model("Marine Sergeant"), changed("Space Marine", wounds=2)))) == []
    )
    (fault,) = force_faults(
        Force("Ours", "Orks", (Unit("Squad", (marine, changed("Space Marine", **figures))),))
    )
    assert fault.rule == "Z2.4"
    assert fault.text.endswith(f"they differ in {difference}")
