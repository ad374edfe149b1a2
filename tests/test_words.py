import pytest

from game.words import possessive_of, with_verb


@pytest.mark.parametrize(
    ("name", "predicate", "sentence"),
    [
        ("Captain", "moves 3″", "Captain moves 3″"),
        ("Nobs", "moves 3″", "Nobs move 3″"),
        ("Slugga Boyz 2", "is set up", "Slugga Boyz 2 are set up"),
        ("Warboss", "has already acted", "Warboss has already acted"),
        ("Orks", "passes", "Orks pass"),
    ],
)
def test_a_verb_agrees_with_a_name(name, predicate, sentence):
    assert with_verb(name, predicate) == sentence


def test_a_plural_takes_only_an_apostrophe():
    assert [possessive_of(name) for name in ("Nobs", "Warboss", "Captain")] == [
        "Nobs’",
        "Warboss’s",
        "Captain’s",
    ]
