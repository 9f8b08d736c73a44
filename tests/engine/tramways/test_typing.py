"""Moves as people really type them, in `/play`, in `/plan` and in autocomplete."""

import pytest

from tests.support.plans import Plan
from tests.support.tramways import map_of, opening, staged, town_document
from trackside.engine.tramways.advice.intent import LinkAim, TripAim
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.notation.reader import EVERY_FILLER, KEYWORDS
from trackside.engine.tramways.notation.verbs import OTHER_VERBS
from trackside.engine.typed_moves import LEAD_INS, TRACK_NOUNS
from trackside.maps.files import Faults


def paris(hand="rail3, residence, construct, strip", **position):
    return staged("paris", hand, owners={"8": 0}, **position).hold(0, 8, 201, 202, 203, 204)


def auction():
    return paris(phase=Phase.AUCTION)


def draft():
    return opening("paris", 3)


def administration():
    return paris(phase=Phase.ADMINISTRATION)


def suggested(game, typed):
    return [game.written(choice.text) for choice in game.rules.suggest(game.view, typed)]


MOVES = {
    (paris, "construct 8 industry"): [
        "build an industry on parcel 8", "build a factory on parcel eight", "industry on 8",
        "I'd like an industrial building in République", "put an industry on parcel8",
        "construct industry at no. 8", "build 8 industry please",
    ],
    (paris, "build marais belleville"): [
        "connect Le Marais and Belleville", "connect marais with belleville",
        "link M8 & belleville",
        "lay track from marais to belleville", "build a tram line between marais and belleville",
        "build to belleville from marais", "build from marais to belleville via M7",
        "build marais m7m6m5 belleville", "construct a link from marais to belleville",
        "build maraisーbelleville paying with cards 201 and 202", "ｂｕｉｌｄ　Ｍ８－Ｍ４",
    ],
    (paris, "trip marais plantes buy 1"): [
        "take passenger from marais to plantes buy 1", "passenger marais plantes buy 1hp",
        "take a passenger to plantes from marais and buy one HP", "trip plantes <- marais buy 1",
        "take the boat from marais to plantes, buying 1 point", "sail marais plantes buy one",
        "send the passenger in marais to plantes with the boat, buy 1",
    ],
    (paris, "trip marais samaritaine eiffel buy 0"): [
        "trip marais to Eiffel Tower via samaritaine buy nothing",
        "trip eiffel <- samaritaine <- marais buy zero",
    ],
    (paris, "trip marais samaritaine cash"): ["move one passenger marais samaritaine, take cash"],
    (paris, "take money"): ["take two dollars", "I'll take the money", "get cash", "take 2$"],
    (auction, "bid 2"): [
        "bid two", "I bid $2", "two", "bid 2 dollars", "I'll bid two bucks", "raise to 2",
        "make a bid of €2", "/play move: 2",
    ],
    (auction, "bid 1"): ["bid one", "bid a dollar"],
    (auction, "pass"): ["I pass", "I think I’ll pass, thanks", "no bid", "I'm out", "fold"],
    (draft, "pick 2"): ["I'll take parcel two", "pick number 2", "I choose Ternes", "select #2"],
    (draft, "pick 7"): ["pick Halles", "take seven", "pick card Les Halles"],
    (draft, "pick 21"): ["pick twenty-one"],
    (administration, "admin keep"): ["keep", "I keep everything", "admin keep my hand"],
    (administration, "admin discard 201 202"): ["discard cards 201 and 202"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("begin", "meant", "typed"), [(*key, typed) for key, texts in MOVES.items() for typed in texts]
)
def test_ways_to_say_a_move(begin, meant, typed):
    game = begin()
    written = game.written(meant)

    assert game.written(typed) == suggested(game, typed)[0] == written
    assert Plan(begin(), Plan(game).suggestions(typed)[0]).move() == written
    assert Plan(game, typed).move() == written


def test_two_sites_are_connected_from_the_end_that_the_cards_allow():
    game = staged("paris", "rail3, industry")
    written = game.written("build eiffel javel")

    assert game.written("connect Tour Eiffel and Javel") == written
    assert game.written("connect Javel and Tour Eiffel") == written
    assert game.broken_rule("connect Javel to Tour Eiffel") is Rule.MISSING_ICON
    assert Plan(game, "connect Javel and Tour Eiffel").move() == written


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("upgrade the link between home and mill", "upgrade home mill"),
     ("improve my home-mill line", "upgrade home mill"),
     ("upgrade the residence on parcel one", "upgrade 1"),
     ("take a passenger from home to mill by tram", "trip home mill")],
)  # fmt: skip
def test_ways_to_use_what_is_built(typed, meant):
    game = staged("town", "")

    assert read_intent(game.board, game.view, typed) == read_intent(game.board, game.view, meant)


def test_an_upgrade_is_of_what_was_named():
    assert paris().broken_rule("upgrade link marais") is Rule.UNREADABLE
    assert paris().broken_rule("upgrade the factory at marais") is Rule.NO_BUILDING


def test_two_sites_alone_are_refused_with_both_meanings():
    refusal = paris().refusal("to belleville from marais")

    assert refusal.rule is Rule.AMBIGUOUS
    assert refusal.remedy == "Write `build marais belleville` or `trip marais belleville`."


@pytest.mark.parametrize(
    ("begin", "typed"),
    [(paris, "build one industry"), (paris, "lay 2 tracks from marais to belleville"),
     (paris, "trip marais to plantes for 2 hp"), (paris, "take 5 dollars"),
     (paris, "trip marais plantes by tram buy 0"),
     (paris, "don't take money"), (paris, "trip marais seat0 plantes by boat"),
     (auction, "bid +1"), (auction, "bid -2"), (auction, "raise by 2"), (auction, "bid 1.5"),
     (auction, "I don't pass"), (auction, "should I pass?"), (auction, "bid 2 or 3"),
     (auction, "bid up to 2"), (auction, "bid 2 more"), (draft, "pick one")],
)  # fmt: skip
def test_words_that_change_the_meaning_are_never_dropped(begin, typed):
    assert begin().broken_rule(typed) is Rule.UNREADABLE


@pytest.mark.parametrize(
    ("begin", "typed"), [(draft, "take 2 dollars"), (draft, "take 2$"), (auction, "I want $2")]
)
def test_taking_money_is_no_pick_and_no_bid(begin, typed):
    assert begin().broken_rule(typed) is Rule.WRONG_PHASE


@pytest.mark.parametrize(
    ("begin", "typed", "hint"),
    [(paris, "trip marais tour eifel", "Did you mean Tour Eiffel?"),
     (paris, "trip marais jardin des plants", "Did you mean Jardin des Plantes?"),
     (paris, "build an industy on 8", "Did you mean industry?"),
     (paris, "conect marais belleville", "Did you mean connect?"),
     (draft, "terns", "Did you mean Ternes?"), (auction, "pas", "Did you mean pass?"),
     (lambda: staged("new-york"), "trip harlem square", "It could be Times Square or Lincoln"),
     (auction, "bid too", "Write"), (auction, "bid eifel", "Write"), (paris, "hello", "Take"),
     (paris, "build marais narnia", "Write"), (paris, "build marais tour montparnase", "Write")],
)  # fmt: skip
def test_only_a_near_miss_gets_a_hint(begin, typed, hint):
    assert begin().refusal(typed).remedy.startswith(hint)


@pytest.mark.parametrize(
    ("typed", "start"),
    [("build an ind", "construct 8 industry"), ("build a factory", "construct 8 industry"),
     ("conn", "build"), ("connect le marais and bel", "build"), ("lay track from mar", "build"),
     ("take passenger from le mar", "trip"), ("move a passenger to eiffel tow", "trip")],
)  # fmt: skip
def test_a_sentence_is_completed(typed, start):
    moves = suggested(paris(), typed)

    assert moves
    assert all(move.startswith(start) for move in moves)


ORDERS = {
    (auction, "bid up to 3"): [
        "bid up to three", "I bid at most $3", "bid 3 max", "max bid 3", "up to 3", "bid 3 or less",
        "bid no more than three dollars", "bid up to a maximum of 3",
    ],
    (auction, "bid 2; pass"): ["bid two then pass", "I bid 2, and then I pass"],
    (auction, "pass; take money; admin auto"): ["I pass, then take money and admin auto"],
    (auction, "trip marais samaritaine cash"): ["trip marais samaritaine, and take cash"],
    (auction, "trip marais samaritaine pick 209 or cash"): [
        "take passenger from marais to samaritaine, pick 209 or else cash"
    ],
    (draft, "pick 2 or 7"): ["I take two or seven", "ternes, else halles", "pick 2 or pick 7"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("begin", "meant", "typed"), [(*key, typed) for key, texts in ORDERS.items() for typed in texts]
)
def test_ways_to_say_orders(begin, meant, typed):
    assert Plan(begin(), typed).orders == Plan(begin(), meant).orders


@pytest.mark.parametrize("map_id", ["paris", "new-york"])
@pytest.mark.parametrize("edition", [1, 2])
def test_every_name_of_every_shipped_site_finds_it(map_id, edition):
    game = staged(map_id, edition=edition)
    sites = list(game.board.sites.values())
    assert sum(bool(site.aliases) for site in sites) >= 8

    for site, other in zip(sites, [*sites[1:], sites[0]], strict=True):
        for name in (site.id, site.name, *site.aliases):
            link = read_intent(game.board, game.view, f"lay track from {name} to {other.name}")
            trip = read_intent(game.board, game.view, f"take passenger to {name} from {other.name}")

            assert link.aim == LinkAim(site.id, other.id, partly=False)
            assert trip.aim == TripAim(other.id, ((None, site.id),), None)


def test_a_site_may_be_named_like_a_word_that_is_forgiven():
    words = {*LEAD_INS, *TRACK_NOUNS, *EVERY_FILLER, *OTHER_VERBS, "two", "ferry", "lot", "factory"}
    names = sorted(word for word in words - KEYWORDS if word.isalpha() and len(word) > 1)
    for name in names:
        source = town_document()
        source["sites"][0]["id"] = name
        game = staged(source, "rail3, industry, strip residence, upgrade-link, industry")

        for move in (f"build {name} mill", f"upgrade {name} mill", f"trip mill {name}"):
            assert name in game.written(move).split()
            game.play(game.written(move))


@pytest.mark.parametrize(
    ("alias", "fault"),
    [("Mill", "also names Mill"), ("Mill Shop", "something else"), ("Gate B2", "something else"),
     ("Worker", "something else"), ("Build Home", "something else")],
)  # fmt: skip
def test_an_alias_that_could_be_misread_is_a_fault(alias, fault):
    source = town_document()
    source["sites"][0]["aliases"] = ["Cottage", alias]

    with pytest.raises(Faults, match=fault):
        map_of(source)


@pytest.mark.parametrize(
    ("begin", "typed", "when", "now"),
    [(paris, "I pass", "pass only in the auction", "`take money`"),
     (paris, "bid 2", "bid only in the auction", "`take money`"),
     (paris, "pick 7", "right after an auction", "`take money`"),
     (auction, "admin auto", "at the end of each round", "`bid 1`"),
     (draft, "admin keep", "at the end of each round", "`pick "),
     (auction, "trip marais eiffel", "Actions come after", "`bid 1`"),
     (administration, "take money", "before its administration", "`admin auto`")],
)  # fmt: skip
def test_a_move_at_the_wrong_time_is_told_its_time_and_what_to_do_now(begin, typed, when, now):
    refusal = begin().refusal(typed)

    assert when in refusal.why
    assert now in refusal.remedy


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("take passenger from Javel to Samaritane", "Samaritaine"),
        ("build industy on 8", "industry"),
    ],
)
def test_a_slip_of_spelling_is_not_blamed_on_the_phrasing(typed, meant):
    assert paris().refusal(typed).remedy == f"Did you mean {meant}?"
