import pytest

from game.engine.marks import Zone
from game.engine.scene import DoorState
from game.systems.zone_mortalis.rules.queries.charging import may_be_charged
from tests.systems.eggzone.staging import around, covers
from tests.systems.zone_mortalis.staging import AT_DOOR, DOOR, Deck

OPEN, CLOSE = f"open {DOOR}", f"close {DOOR}"


def at_the_door(access="accessible", x=20, **state):
    return Deck().bulkhead(x, access).a("Space Marine", (x - 2, 12)).start(**state)


@covers("Z3.1", "Z3.3")
def test_opening_merges_two_sections_and_closing_parts_them():
    deck = at_the_door()
    assert deck.sections == 2
    deck.move((19.5, 12), finish=OPEN)
    assert (deck.sections, deck.game.scene.doors[DOOR].position) == (1, DoorState.OPEN)
    deck.move((22, 12), finish=CLOSE)
    assert (deck.sections, deck.game.scene.doors[DOOR].position) == (2, DoorState.CLOSED)


@covers("Z3.1")
def test_a_wall_stops_a_move_and_a_base_may_brush_it():
    deck = Deck().wall(10, 8, 11, 16).a("Space Marine", (9, 9)).start()
    assert deck.try_move((12, 9)) == "Z3.1"
    assert deck.try_move([(9, 7.5), (12, 7.5)]) is None
    assert deck.try_move([(9, 7.51), (12, 7.51)]) == "Z3.1"


@covers("Z3.2")
@pytest.mark.parametrize("is_open", [True, False])
def test_only_a_closed_airlock_stops_movement_and_sight(is_open):
    def staged(phase):
        deck = Deck().bulkhead().a("Space Marine", (18, 12)).b("Ork Boy", (28, 12))
        return deck.start(phase, opened=(DOOR,) * is_open)

    assert staged("movement").try_move((23, 12)) == (None if is_open else "Z3.2")
    assert staged("shooting").try_fire(("A1.1", 0, "B1")) == (None if is_open else "Z5.1")


@covers("Z3.3")
@pytest.mark.parametrize(("gap", "is_contact"), around(0.1))
def test_working_an_airlock_takes_contact(gap, is_contact):
    assert at_the_door().try_move((19.5 - gap, 12), finish=OPEN) == (None if is_contact else "Z3.3")


@covers("Z3.3")
@pytest.mark.parametrize(("rest", "is_within"), around(4.5))
def test_a_unit_goes_on_with_what_is_left_of_its_move(rest, is_within):
    deck = at_the_door().move((19.5, 12), finish=OPEN)
    assert deck.try_move((19.5 + rest, 12)) == (None if is_within else "Z4.1")


@covers("Z3.3")
def test_a_unit_in_contact_works_it_without_counting_as_moved():
    deck = Deck().bulkhead().a("Space Marine", (19.5, 12)).start().move(finish=OPEN)
    assert (deck.state.opened, deck.state.turn.moved) == ((DOOR,), ())


@covers("Z3.3")
def test_an_airlock_is_worked_once_a_turn_unless_its_opener_passes_through():
    deck = Deck().bulkhead().a("Space Marine", (19.5, 11)).a("Captain", (19.5, 13)).start().pick("A1")
    deck.move(finish=OPEN)
    assert deck.try_move(finish=CLOSE) == "Z3.3"
    deck.pick("stay")
    assert (deck.asked, deck.try_move((22, 13), finish=CLOSE)) == ("move A2", "Z3.3")
    deck.until("move B1").until("unit move").pick("A2")
    assert deck.try_move((22, 13), finish=CLOSE) is None


@covers("Z3.3")
def test_once_closed_behind_a_unit_it_does_not_open_again():
    deck = at_the_door().move((19.5, 12), finish=OPEN).move((21.5, 12), finish=CLOSE)
    assert deck.try_move(finish=OPEN) == "Z3.3"


@covers("Z3.3")
@pytest.mark.parametrize(("x", "is_clear"), [(21.51, True), (21.5, True), (21.49, False)])
def test_it_cannot_close_on_a_model(x, is_clear):
    assert at_the_door(opened=(DOOR,)).try_move((x, 12), finish=CLOSE) == (None if is_clear else "Z3.3")


@covers("Z3.3")
def test_a_charge_cannot_work_an_airlock():
    deck = Deck().bulkhead().a("Space Marine", (18, 12)).b("Ork Boy", (24, 12), weapons=())
    deck.start("charge", [6, 6], opened=(DOOR,)).pick("B1")
    assert (deck.try_move((22.5, 12)), deck.try_move((22.5, 12), finish=CLOSE)) == (None, "Z6.1")


@covers("Z3.4")
@pytest.mark.parametrize("opened", [(), (DOOR,)])
def test_nobody_works_a_locked_airlock(opened):
    deck = at_the_door("locked", opened=opened)
    assert deck.try_move((19.5, 12), finish=CLOSE if opened else OPEN) == "Z3.4"


@covers("Z3.5")
@pytest.mark.parametrize(
    ("x", "west", "owner"), [(20, 0, 0), (20, 1, 1), (23.49, 0, 0), (23.5, 0, None), (23.51, 0, 1)]
)
def test_a_controlled_airlock_serves_the_nearer_side(x, west, owner):
    deck = at_the_door("controlled", x, west=west)
    assert deck.game.scene.doors[DOOR].side == owner
    assert deck.try_move((x - 0.5, 12), finish=OPEN) == (None if owner == 0 else "Z3.5")


@covers("Z3.5")
@pytest.mark.parametrize("opened", [(), (DOOR,)])
@pytest.mark.parametrize(("west", "refusal"), [(0, None), (1, "Z3.5")])
def test_open_or_closed_its_owner_passes_a_controlled_airlock_and_the_enemy_does_not(opened, west, refusal):
    assert at_the_door("controlled", west=west, opened=opened).try_move((23, 12)) == refusal


@covers("Z3.5")
def test_the_enemy_passes_a_controlled_airlock_once_it_is_destroyed():
    assert at_the_door("controlled", west=1, destroyed=(DOOR,)).try_move((23, 12)) is None


@covers("Z3.5")
def test_a_controlled_airlock_stays_shut_behind_its_owner_and_keeps_the_fire_in():
    deck = at_the_door("controlled", burning=(0,))
    draft = deck.game.decision.steer("A1.1", (23, 12))
    assert "A1 lets it through" in [row.label for row in deck.game.decision.preview(draft).report.rows]
    deck.answer(deck.game.decision.offers(draft)[0].answer)
    assert (deck.now.at("A1.1"), deck.state.opened, deck.state.burning) == ((23, 12), (), (0,))
    assert "Z3.5" in deck.rules_used


@covers("Z3.5")
def test_a_click_on_a_sides_own_closed_airlock_offers_to_open_it():
    decision = at_the_door("controlled").game.decision
    offer = decision.offers(decision.steer("A1.1", (20.5, 12)))[0]
    assert (offer.id, bool(offer.verdict)) == (OPEN, True)


@covers("Z3.5")
@pytest.mark.parametrize(("x", "refusal"), [(21.51, None), (21.5, None), (21.49, "Z3.5")])
def test_its_owner_cannot_stop_in_a_closed_airlock(x, refusal):
    assert at_the_door("controlled").try_move((x, 12)) == refusal


@covers("Z3.5", "Z1.3")
@pytest.mark.parametrize("goal", [(30, 12), (28.6, 9.4), (24, 16)])
@pytest.mark.parametrize("front", [19, 18.5, 17.5])
def test_a_click_beyond_its_own_closed_airlock_takes_a_long_unit_part_way_through(front, goal):
    places = [(front - back, y) for back in (0, 1.5, 3, 4.5) for y in (11.4, 12.6)]
    deck = Deck().bulkhead(access="controlled").a("Space Marine", *places).start()
    offer = deck.game.decision.offers(deck.game.decision.steer("A1.1", goal))[0]
    xs = [route.path[-1][0] for route in offer.answer.routes]
    assert offer.verdict and min(xs) < 20 and max(xs) > 21
    deck.answer(offer.answer)


@covers("Z3.5")
def test_a_model_that_stands_in_the_enemys_open_airlock_may_leave_it():
    deck = Deck().bulkhead(access="controlled").a("Space Marine", (20.5, 12)).start(west=1, opened=(DOOR,))
    assert deck.try_move((23, 12)) is None


@covers("Z3.5", "Z6.1")
@pytest.mark.parametrize(("west", "opened", "refusal"), [(0, (), None), (1, (DOOR,), "Z3.5")])
def test_only_its_owner_charges_through_a_controlled_airlock(west, opened, refusal):
    deck = Deck().bulkhead(access="controlled").a("Space Marine", (18, 12)).b("Ork Boy", (25, 12), weapons=())
    assert may_be_charged(deck.start(west=west, opened=opened).now, "A1", "B1").rule == (refusal or "")
    if not refusal:
        assert deck.start("charge", [6, 6], west=west).pick("B1").accept().now.engaged_with("A1") == ["B1"]


@covers("Z3.5", "Z5.1")
@pytest.mark.parametrize(("west", "opened", "refusal"), [(0, (), "Z5.1"), (1, (DOOR,), None)])
def test_sight_through_a_controlled_airlock_goes_by_its_real_position(west, opened, refusal):
    deck = Deck().bulkhead(access="controlled").a("Space Marine", (18, 12)).b("Ork Boy", (28, 12))
    assert deck.start("shooting", west=west, opened=opened).try_fire(("A1.1", 0, "B1")) == refusal


@covers("Z3.6")
@pytest.mark.parametrize(("wound", "is_destroyed"), [(4, False), (5, True)])
def test_an_airlock_has_toughness_7_one_wound_and_no_save(wound, is_destroyed):
    deck = Deck().bulkhead(access="locked").a("Space Marine", (5, 12)).start("shooting", [3, wound])
    deck.fire(("A1.1", 0, AT_DOOR))
    position = DoorState.DESTROYED if is_destroyed else DoorState.CLOSED
    assert (deck.game.scene.doors[DOOR].position, deck.sections) == (position, 2 - is_destroyed)
    assert (deck.dice_rolled, deck.game.scene.vp) == (2, (0, 0))


@covers("Z3.6")
def test_a_destroyed_airlock_is_gone():
    deck = at_the_door(destroyed=(DOOR,))
    assert (deck.try_move((23, 12)), deck.try_move((23, 12), finish=CLOSE)) == (None, "Z3.3")


@covers("Z3.6")
@pytest.mark.parametrize(("gap", "is_near"), around(1))
def test_a_unit_within_an_inch_strikes_an_airlock_with_no_roll_to_hit(gap, is_near):
    deck = Deck().bulkhead(access="locked").a("Terminator", (19.5 - gap, 12)).start("fight", [2, 3])
    assert (deck.asked == "force A1") == is_near
    if is_near:
        deck.fire(("A1.1", 1, AT_DOOR))
        assert (deck.state.destroyed, deck.dice_rolled) == ((DOOR,), 2)


@covers("Z4.1")
def test_opening_an_airlock_on_an_enemy_engages_both_and_ends_the_move():
    deck = Deck().terrain("airlock", 20, 0, 20.5, 24).a("Space Marine", (19.5, 12)).b("Ork Boy", (21, 12))
    assert deck.start().now.engaged_with("A1") == []
    deck.move(finish=OPEN)
    assert (deck.now.engaged_with("A1"), deck.asked) == (["B1"], "shoot A1")


@covers("Z8.7")
@pytest.mark.parametrize("hazard", ["burning", "breached"])
def test_a_hazard_spreads_through_an_opened_airlock_and_stays_when_it_closes(hazard):
    deck = at_the_door(**{hazard: (1,)}).move((19.5, 12), finish=OPEN).move((22, 12), finish=CLOSE)
    assert (getattr(deck.state, hazard), deck.sections) == ((0, 1), 2)


@covers("Z8.7")
def test_the_void_comes_through_a_destroyed_airlock_and_puts_the_fire_out():
    deck = Deck().bulkhead().bulkhead(30).a("Space Marine", (5, 12))
    deck.start("shooting", [6, 6], burning=(0, 2), breached=(1,)).fire(("A1.1", 0, AT_DOOR))
    assert (deck.state.burning, deck.state.breached) == ((2,), (0, 1))


@covers("Z8.7")
def test_the_spread_is_shown_before_the_airlock_opens():
    deck = at_the_door(burning=(1,))
    order = deck.game.decision
    draft = order.steer("A1.1", (24, 12))
    offer, preview = order.offers(draft)[0], order.preview(draft)
    assert (offer.label, offer.is_likely, bool(offer.verdict)) == ("Move and open A1", True, True)
    assert offer.warning == "If A1 opens, fire spreads to section 1, with Space Marine in it."
    (threatened,) = (mark.shape for mark in preview.marks if isinstance(mark, Zone))
    assert threatened.bounds == pytest.approx((0, 0, 20, 24), abs=1e-3)
    assert deck.state.burning == (1,)


def test_the_spread_overlay_names_each_airlock_that_holds_a_hazard_back():
    deck = Deck().bulkhead().bulkhead(30).start(breached=(2,))
    overlay = next(own for own in deck.game.ruleset.overlays if own.id == "spread")
    rows = overlay.look(deck.now, "A1.1").report.rows
    assert [row.label for row in rows] == ["If A2 opens, the void spreads to section 2"]


@covers("Z3.3")
def test_a_step_into_the_doorway_and_back_is_not_passing_through():
    deck = Deck().bulkhead().a("Space Marine", (19.5, 12)).start(opened=(DOOR,))
    assert deck.try_move([(20.01, 12), (15, 12)], finish=CLOSE) == "Z3.3"
    assert deck.try_move((25, 12), finish=CLOSE) is None


def test_a_move_in_stretches_is_logged_with_its_whole_length():
    deck = Deck().bulkhead().a("Space Marine", (17.5, 12)).start()
    deck.answer(deck.moves((19.5, 12), finish=OPEN)).answer(deck.moves((23, 12)))
    assert "Space Marine moves on, 5.5″ in all" in deck.log
