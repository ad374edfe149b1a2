from dataclasses import replace

import pytest

from game.engine.answers import Route
from game.engine.events import (
    BlastKind,
    Event,
    Fired,
    Headline,
    HeadlineKind,
    Landed,
    Moved,
    Removed,
    WeaponKind,
)
from game.engine.scene import Token
from game.sound.catalogue import Sound
from game.sound.events import most_important_sound, outcome_sounds

HERE, THERE = (1.0, 1.0), (5.0, 1.0)
SOLDIER = Token("soldier", 0, "", 0.5, HERE, 0, (1, 1))
TOKENS = {"soldier": SOLDIER, "tank": replace(SOLDIER, id="tank", has_engine=True)}


def heard(effect):
    return [placed.sound for placed in outcome_sounds(Event("", effect=effect), TOKENS)]


def test_each_kind_of_weapon_has_a_sound_of_its_own():
    assert len({heard(Fired(((HERE, THERE),), kind))[0] for kind in WeaponKind}) == len(WeaponKind)


@pytest.mark.parametrize(
    ("effect", "sounds"),
    [
        (Moved((Route("tank", (HERE, THERE), 0),)), [Sound.GROUND_ENGINE]),
        (Moved((Route("soldier", (HERE, THERE), 0),)), [Sound.FOOTSTEPS]),
        (Moved((Route("tank", (HERE, THERE), 0),), flying=True), [Sound.AIRCRAFT]),
        (Moved((Route("tank", (HERE, HERE), 90),)), []),
        (Landed(("tank",)), [Sound.LANDING]),
        (Landed(("unknown",), is_take_off=True), [Sound.LIFT_OFF]),
        (Removed(("soldier",)), []),
        (Removed(("soldier",), HERE), [Sound.CASUALTY]),
        (Removed((), HERE, 0.8), [Sound.SMALL_EXPLOSION]),
        (Removed((), HERE, 1.3), [Sound.EXPLOSION]),
        (Removed((), HERE, 2.5), [Sound.LARGE_EXPLOSION]),
        (Removed((), HERE, 4, BlastKind.COLLAPSE), [Sound.COLLAPSE]),
        (Removed((), HERE, 1, BlastKind.CLASH), [Sound.CLOSE_COMBAT]),
    ],
)
def test_an_effect_sounds_like_what_it_is(effect, sounds):
    assert heard(effect) == sounds


def test_the_most_important_sound_is_news_and_then_the_biggest_blast():
    events = [
        Event("", dice=(6,), effect=Fired(((HERE, THERE),))),
        Event("", effect=Removed((), THERE, 2.5)),
        Event("", effect=Removed((), HERE, 0.8)),
    ]
    assert most_important_sound(events, TOKENS) == (Sound.LARGE_EXPLOSION, THERE)
    find = Event("", headline=Headline(HeadlineKind.FIND, "Found"))
    assert most_important_sound([find, *events], TOKENS).sound is Sound.GAIN_STING
    assert most_important_sound([Event("Turn 2")], TOKENS) is None
