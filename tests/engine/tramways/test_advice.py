"""The automatic payment, the router, suggestions and drafts."""

from itertools import chain, combinations, product
from random import Random

import pytest

from tests.support.tramways import opening, staged
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.advice.adviser import Adviser
from trackside.engine.tramways.advice.intent import deeds_for
from trackside.engine.tramways.model.grid import STEPS, step
from trackside.engine.tramways.model.moves import Build, Move, Use
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.notation.parser import read_intent
from trackside.engine.tramways.rules.actions import rails
from trackside.engine.tramways.rules.perform import cards_to_lose, perform


def subsets(things):
    return chain.from_iterable(combinations(things, n) for n in range(len(things) + 1))


def every_legal_payment(game, deed):
    """By trying every use of every card, with the stress that each really brings."""
    uses = [
        [Use(card.id, *use) for use in product(subsets(sorted(card.icons)), {False, card.strip})]
        for card in map(game.board.cards.get, game.view.hand)
    ]
    found = {}
    for chosen in product(*uses):
        payment = tuple(use for use in chosen if use.icons or use.strip)
        others = [use.card for use in chosen if use not in payment]
        lost = tuple(others[: cards_to_lose(game.board, game.view, deed, payment)])
        try:
            found[payment] = perform(game.board, game.view, Move(deed, payment, lost)).stress_taken
        except Refusal:
            continue
    return found


def random_card(chance, icons):
    consequence = chance.choice(["", "", "; stress", "; fee", "; fee", "; discard"])
    return " ".join(["strip"] * (chance.random() < 0.7) + chance.sample(icons, 2)) + consequence


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("words", "icons"),
    [
        ("build marais N7 N5 belleville", "rail1 rail2 rail3 residence calm"),
        ("trip belleville eiffel buy 1", "leisure calm worker"),
        ("trip belleville plantes buy 0", "leisure calm worker"),
        ("trip plantes eiffel buy 2", "leisure calm"),
        ("bid 5", "money1 money2 money4 calm"),
    ],
)
def test_the_automatic_payment_equals_a_brute_force_search(words, icons, seed):
    chance = Random(f"{words}{seed}")
    hand = ", ".join(random_card(chance, icons.split()) for _ in range(4))
    game = staged("paris", hand).lay(1, "belleville M5 M7 marais").hold(0, 201, 202, 203, 204)
    game.stage_player(money=chance.randint(1, 7))
    if words.startswith("bid"):
        game.stage(phase=Phase.AUCTION, queue=(0, 1, 2))
    adviser = Adviser(game.board, game.view)
    deed = deeds_for(adviser, read_intent(game.board, game.view, words).aim)[0]
    legal = every_legal_payment(game, deed)

    if not legal:
        assert game.refusal(words).remedy
        return
    assert legal[game.rules.parse(game.view, words).payment] == min(legal.values())
    offered = adviser.payments(deed, every=True)
    assert set(offered) == set(legal)
    assert [legal[payment] for payment in offered] == sorted(legal.values())


def legal_paths(game, path, budget):
    """Every legal way on from `path` that visits no space twice."""
    for way in STEPS:
        longer = (*path, step(path[-1], way))
        try:
            if len(longer) > 2:
                need = rails.need_build(game.board, game.position, 0, Build(longer))
                if need.rail > budget:
                    continue
                yield longer
        except Refusal:
            continue
        if longer[-1] in game.board.rail_costs and longer[-1] not in path:
            yield from legal_paths(game, longer, budget)


@pytest.mark.parametrize("map_id", ["paris", "new-york"])
def test_the_router_finds_each_cost_that_a_brute_force_search_finds(map_id):
    game = opening(map_id, 4).play_until(Phase.LAST_ACTIONS, 3).stage_player(workers=1, tiles=9)
    game.stage(links=tuple(link for link in game.position.links if link.owner))
    adviser, board, compared = Adviser(game.board, game.state.view(0)), game.board, 0
    for origin in adviser.origins:
        expected = {
            (board.site_at[path[-1]], rails.rail_cost(board, path))
            for space in board.sites[origin.site].spaces
            for path in legal_paths(game, (space,), 5)
            if path[-1] in board.site_at
        }
        search, found = adviser.router.search(origin, 5), set()
        for target in {each.site for each in adviser.origins} - {origin.site}:
            for cost in search.costs_to(target):
                if path := search.path_to(target, cost):
                    assert rails.need_build(board, game.position, 0, Build(path)).rail == cost
                    found.add((target, cost))
        assert found == expected
        compared += len(found)
    assert compared > 30


def moves_by_buttons(game):
    seen, unexplored, moves = {""}, [""], set()
    while unexplored:
        draft = game.rules.draft(game.view, unexplored.pop())
        moves.add(draft.move)
        groups = (*(menu.choices for menu in draft.menus), *draft.keypad, draft.toggles)
        fresh = {choice.text for group in groups for choice in group} | {draft.back or ""}
        unexplored += fresh - seen
        seen |= fresh
    return moves - {None}


def test_every_legal_build_can_be_made_by_buttons_with_every_payment():
    game = staged("town", "rail1 residence, rail2 industry").hold(0, 201, 202)
    game.lay(0, "shop E2 D2").lay(1, "mill B5 B6")
    starts = [(s,) for site in game.position.buildings for s in game.board.sites[site].spaces]
    paths = [path for start in (*starts, ("D2", "C2")) for path in legal_paths(game, start, 3)]
    legal = {
        game.rules.write(Move(Build(path), payment))
        for path in paths
        for payment in every_legal_payment(game, Build(path))
    }

    assert len(legal) > 100
    assert moves_by_buttons(game) == legal | {"take money"}


def test_every_route_choice_and_lost_card_of_a_trip_can_be_had_by_buttons():
    game = staged("town", "strip leisure; discard, calm, worker").hold(0, 201, 202, 203)
    game.lay(0, "villa L4 L2 fair").lay(1, "villa K5 J5 J1 fair")

    assert moves_by_buttons(game) == {"take money"} | {
        f"trip villa seat{seat} fair buy {hp} with 201:strip+leisure lose {card}"
        for seat, hp, card in product((0, 1), (0, 1, 2), (202, 203))
    }


def test_every_administration_can_be_had_by_buttons():
    game = staged("town", "passenger money2, rail1", phase=Phase.ADMINISTRATION).hold(0, 201, 202)
    game.stage(passengers=("fair", "home", "shop"))
    plays = ["201:money2"] + [
        f"201:{money}passenger@{site}" for money in ("", "money2+") for site in ("mill", "villa")
    ]
    plans = [f"{play}{rest}" for play in plays for rest in ("", " discard 202")]
    plans += ["keep", "discard 201", "discard 202", "discard 201 202"]

    assert moves_by_buttons(game) == {f"seat0 admin {plan}" for plan in plans}


def test_every_bid_can_be_had_by_buttons():
    game = staged("paris", "money2", phase=Phase.AUCTION).stage_player(1, bid=2)

    assert moves_by_buttons(game) == {
        "pass",
        *(f"bid {amount}" for amount in (1, 3)),
        *(f"bid {amount} with 201:money2" for amount in (1, 3, 4, 5)),
    }


def test_play_offers_only_what_is_possible_and_says_what_the_rest_lacks():
    game = staged("town", "rail2, strip leisure").stage_player(workers=0).lay(0, "home A2 A4 mill")
    draft = game.rules.draft(game.view, "")

    assert (draft.move, draft.menus, draft.keypad, draft.back) == ("take money", (), (), None)
    for reason in ("no worker", "no destination icon", "no empty Parcel", "no Upgrade Link icon"):
        assert reason in draft.prompt


def test_a_preview_gives_cost_and_gain():
    game = staged("town", "strip industry").lay(1, "home A2 A4 mill").stage_player(money=2)
    prompt = game.rules.draft(game.view, "trip home mill").prompt

    assert "−$2, +2 stress, +1 worker" in prompt
    assert "your rival gets 1 HP, and $2 from you, though you owe $3" in prompt
    assert "cannot pay all" in prompt


def test_completion_follows_what_is_typed():
    game = staged("paris", "rail3, residence, strip")

    def completed(typed):
        return [choice.text for choice in game.rules.suggest(game.view, typed)]

    assert set(completed("bui mar belle")) >= {"build marais belleville", "build belleville marais"}
    assert all("plantes" in move for move in completed("trip jardin"))
    assert completed("trip jardin")
    assert completed("build marais M7 M5 belleville")[0] == "build marais M7 M5 belleville"
    assert completed("xyzzy") == []


def test_rails_are_not_offered_when_no_number_of_tiles_would_spend_the_points():
    game = staged("town", "rail3").stage_player(tiles=1)

    assert moves_by_buttons(game) == {"take money"}
    assert "Build rails:" in game.rules.draft(game.view, "").prompt


def test_a_hand_with_millions_of_subsets_of_rail_icons_gets_the_least_stress():
    game = staged("town", ", ".join(["rail1 rail1 rail1 rail1"] * 7 + ["leisure"]))
    draft = game.rules.draft(game.view, "build home fair")

    assert game.rules.suggest(game.view)
    assert game.play(draft.move).player().stress == 11 - 7


def test_a_step_with_one_choice_is_passed_over_forwards_and_back():
    game = staged("town", "strip industry").lay(0, "home A2 A4 mill")
    draft = game.rules.draft(game.view, "@trip")

    assert (draft.move, draft.back) == (game.written("trip home mill"), "")


def test_suggestions_mix_the_actions_and_name_each_link_once():
    game = staged("new-york", "rail1, rail2, rail3, residence, commerce, industry, leisure")
    *links, money = game.rules.suggest(game.view)

    assert len({frozenset(choice.text.split()) for choice in links}) == len(links) == 5
    assert all("HP at the end" in choice.detail for choice in links)
    assert money.text == "take money"


def test_a_missing_icon_is_named_before_an_open_choice():
    game = staged("town", "strip").lay(0, "villa L4 L2 fair")

    assert "lacks the icon Leisure" in game.refusal("trip villa fair").why


def test_a_move_is_told_in_words_and_the_standing_counts_what_the_end_would():
    game = staged("town", "strip industry").lay(0, "home A2 A4 mill")
    presenter = game.match.presenter

    assert presenter.tell_move(game.view, game.written("trip home mill")) == (
        "**the trip Home → Mill** (+1 HP, +$3, stress 1→2, +1 worker), with 201 (Strip + Industry)"
    )
    assert "0 HP (2)" in presenter.standing(game.position)
