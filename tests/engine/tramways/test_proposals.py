"""The proposals that a turn opens on, and what a draft's text says of the decision."""

from functools import cache
from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.plans import Plan
from tests.support.tramways import Game, document, map_of, opening, staged
from trackside.engine.draft import (
    MAX_DRAFT_LENGTH,
    MAX_PROMPT_LENGTH,
    MAX_PROPOSALS,
    Note,
    proposal_text,
)
from trackside.engine.game import play_text
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.menus.draft_text import fitted
from trackside.engine.tramways.model import moves
from trackside.engine.tramways.model.state import Phase


def wordy_paris():
    """Paris with the longest names and Auction cards that a map may have."""
    source = document("paris")
    for number, site in enumerate(source["sites"]):
        site["name"] = f"Quartier de la Gare {chr(65 + number // 26)}{chr(97 + number % 26)}es"
    card = "strip upgrade-building upgrade-building upgrade-building upgrade-link; discard"
    return map_of({**source, "deck": {"auction": {"2": [card] * 24}}})


@cache
def sampled_turns(map_id):
    """Every third turn of a game at the largest table, in which any proposal may be played."""
    game_map = wordy_paris() if map_id == "wordy" else shipped().find(map_id)
    game, chance, turns = Game(game_map, game_map.info.max_players), Random(map_id), []
    while game.position.to_move:
        turns.append((game.state, game.seat))
        game.play(game.rules.propose(game.view, chance.choice((0, 0, 0, 1, 2, 3))).move)
    return game.rules, turns[::3]


every_map = pytest.mark.parametrize("map_id", ["paris", "new-york", "wordy"])


def labels(game):
    return [each.label for each in game.rules.propose(game.view, 0).proposals]


@every_map
def test_every_proposal_fits_a_message_and_confirm_plays_the_one_previewed(map_id):
    (rules, turns), phases = sampled_turns(map_id), set()
    for turn, (state, seat) in enumerate(turns):
        view = state.view(seat)
        draft = rules.propose(view, turn % MAX_PROPOSALS)
        count, shown = len(draft.proposals), draft.preview

        assert draft.proposed == min(turn % MAX_PROPOSALS, count - 1)
        assert len(set(shown.proposals)) == count <= MAX_PROPOSALS
        assert shown.proposals[draft.proposed] == draft.parsed
        assert play_text(rules, state, seat, draft.move).played == draft.parsed
        assert rules.draft(view, draft.text).move == draft.move
        assert len(draft.text) <= MAX_DRAFT_LENGTH
        assert len(draft.prompt) <= MAX_PROMPT_LENGTH
        assert len(draft.menus) + len(draft.keypad) <= 2
        assert f"\nConfirm plays {draft.proposed + 1}: " in draft.prompt
        for place, proposal in enumerate(draft.proposals):
            assert proposal.text == proposal_text(place)
            assert proposal.label.startswith(f"{place + 1} ")
            assert len(proposal.label) <= 78  # a button's 80, less the mark of the one previewed
            assert f"\n**{proposal.label[:12]}" in draft.prompt
        for (change,) in draft.keypad:
            assert rules.draft(view, change.text).menus
        phases.add(state.position.phase)
    assert phases == set(Phase) - {Phase.OVER}


@every_map
def test_every_step_of_building_a_move_fits_a_message(map_id):
    (rules, turns), chance = sampled_turns(map_id), Random(1)
    for state, seat in turns:
        text = ""
        for _ in range(4):
            draft = rules.draft(state.view(seat), text)

            assert len(draft.prompt) <= MAX_PROMPT_LENGTH
            assert set(draft.notes) <= set(draft.prompt.split("\n"))
            if groups := [*(menu.choices for menu in draft.menus), *draft.keypad]:
                text = chance.choice(chance.choice(groups)).text


def test_a_prompt_that_is_too_long_loses_its_asides_and_then_the_middle_of_its_longest_line():
    route = f"**From A{' → B' * 400} to Z**"

    assert fitted(["a" * 1000, Note("b" * 500), "c"]) == ["a" * 1000, "c"]
    first, cut = fitted(["Heading", route, Note("aside")])
    assert (first, cut[:8], cut[-6:]) == ("Heading", "**From A", "to Z**")
    assert MAX_PROMPT_LENGTH - 10 < len(f"{first}\n{cut}") <= MAX_PROMPT_LENGTH


def test_actions_of_other_kinds_come_before_a_second_link():
    hand = "rail3 rail1, rail2, strip industry, residence, commerce, construct, upgrade-link"
    game = staged("town", hand, owners={"1": 0}).lay(0, "home A2 A4 mill")
    game.hold(0, 1, *game.hand())
    kinds = {type(move.deed) for move in game.rules.propose(game.view, 0).preview.proposals}

    assert kinds == {moves.Build, moves.Trip, moves.Construct, moves.UpgradeLink}


def test_links_lead_to_different_places_and_none_is_another_backwards():
    game = staged("new-york", "rail3 rail1, rail2, rail1, industry, residence, commerce, leisure")
    proposed = game.rules.propose(game.view, 0).preview.proposals
    paths = [move.deed.path for move in proposed if isinstance(move.deed, moves.Build)]
    ends = [(game.board.site_at[path[0]], game.board.site_at[path[-1]]) for path in paths]

    assert len({end for _, end in ends}) == len(set(map(frozenset, ends))) == len(ends) >= 3


def test_a_hand_with_no_action_is_proposed_the_money_alone():
    assert labels(staged("town", "calm")) == ["1 Take $2"]


def test_a_pass_stands_beside_the_bids_and_each_says_the_place():
    game = staged("paris", "", "", "", phase=Phase.AUCTION).stage_player(money=9)
    game.stage_player(1, bid=3)
    prompt = game.rules.propose(game.view, 0).prompt

    assert {label[2:] for label in labels(game)} == {"Pass", "Bid $1", "Bid $4", "Bid $6"}
    assert "Pass**: you go 3rd, for free" in prompt
    assert "Bid $4**: −$4; you go 1st unless outbid" in prompt
    assert "Bid $1**: −$1; only keeps you in" in prompt


@pytest.mark.parametrize("text", ["?0", ""])
def test_bidding_says_what_the_cards_do_and_what_going_first_costs(text):
    game = staged("town", "strip rail2; fee, void", phase=Phase.AUCTION, offer=(201, 202, 2))
    prompt = game.match.draft(game.hold(0, 231).view, text).prompt

    assert "Going 1st: stress 1→2." in prompt
    assert "• Card 201: Strip, Rail 2; when played: pay $3" in prompt
    assert "• Void card 202: blank; taking it discards another card" in prompt
    assert "• Parcel 2: Strip, Residence, Rail 1; at I3, near Fair" in prompt


def test_every_parcel_is_a_tap_away_and_its_preview_says_where_it_lies():
    game = opening("paris", 5)
    draft = game.rules.propose(game.view, 0)
    numbered = {f"pick {move.deed.card}" for move in draft.preview.proposals}
    others = {choice.text for choice in draft.menus[0].choices}

    assert sorted(numbered ^ others) == sorted(f"pick {card}" for card in game.position.offer)
    preview = game.rules.draft(game.view, "pick 11").prompt
    assert "It lies at G7, 1 space from Samaritaine (Commerce)" in preview
    assert "the boat calls there" in preview


@pytest.mark.parametrize("text", ["?0", "", "@build", "@build home"])
def test_an_action_step_says_what_the_player_has(text):
    game = staged("town", "strip rail3 money2, rail1 industry, industry").stage_player(stress=3)
    prompt = game.match.draft(game.view, text).prompt

    assert "You have $3, 2 workers and stress 5." in prompt
    assert "In hand: 2 Strips; Rail 1, 3; Industry ×2." in prompt


def test_each_key_for_a_tile_says_where_it_leads():
    game = staged("town", "rail3, rail2, rail1, industry")
    prompt = game.rules.draft(game.view, "@lay A1 SSS").prompt

    assert "• ⬇️ Mill: completes the link at Mill (Industry)" in prompt
    assert "• ➡️ B4: plain to the east, 1 point, 3 spaces from Shop (Commerce)" in prompt


def test_administrations_that_come_to_the_same_are_proposed_once():
    game = staged("town", "money3, rail3 rail2 construct", phase=Phase.ADMINISTRATION)
    proposed = game.hold(0, 201, 202).rules.propose(game.view, 0).preview.proposals

    assert [move.cards_gone for move in proposed] == [(201,), (), (201, 202)]


@pytest.mark.parametrize(("steps", "told"), [(2, "stress 3→5"), (-1, "−1 HP")])
def test_stress_is_told_by_what_it_takes_off_the_score(steps, told):
    game = staged("town", "strip industry").lay(0, "home A2 A4 mill")
    game.stage_player(stress=steps % len(game.board.numbers.stress_track))
    prompt = game.rules.propose(game.view, 0).prompt
    gist = "+1 HP, +$3, stress 3→5, +1 worker" if steps > 0 else "+$3, +1 worker"

    assert f"Trip to Mill** from Home: {gist}\n" in prompt
    assert f"{gist}." in Plan(game, "trip home mill").outline.lines[0]
    game.stage(phase=Phase.AUCTION, queue=(0, 1))
    assert f"Going 1st: {told}." in game.rules.propose(game.view, 0).prompt


@pytest.mark.parametrize(
    ("money", "told"),
    [
        (3, "your rival gets 1 HP and $3"),
        (2, "you owe $3 and pay all you have; your rival gets 1 HP"),
    ],
)
def test_a_trips_line_tells_of_the_rivals_gain_and_of_a_debt(money, told):
    game = staged("town", "strip industry").lay(1, "home A2 A4 mill").stage_player(money=money)

    assert f"+1 worker; {told}\n" in game.rules.propose(game.view, 0).prompt


def test_labels_are_whole_and_name_the_start_where_the_end_is_shared():
    game = staged("town", "upgrade-link industry").lay(0, "home A2 A4 mill", "shop E4 E6 A6 mill")

    assert {label[2:] for label in labels(game)} == {
        "Upgrade link to Mill from Home",
        "Upgrade link to Mill from Shop",
        "Trip to Mill",
        "Take $2",
    }
    assert all(label[2:].startswith("Take Parcel ") for label in labels(opening("paris", 3)))


@pytest.mark.parametrize("text", ["?0", "?1", "build home toward mill"])
def test_a_part_links_preview_keeps_its_goal_and_lists_its_spaces(text):
    game = staged("town", "rail2")
    draft = game.match.draft(game.view, text)
    path, goal = draft.parsed.deed.path, (draft.text or text).split()[-1]

    assert f" toward {goal.title()}**\n" in draft.prompt.rpartition("Confirm plays")[2]
    assert f"\n2 tiles, 2 rail points, on {path[1]} {path[2]}." in draft.prompt
    label = game.rules.suggest(game.view, draft.text or text)[0].label
    assert label.endswith(f" toward {goal.title()}")


@pytest.mark.parametrize("text", ["@build", "@build A3"])
@pytest.mark.parametrize(("icon", "lacks"), [("leisure", True), ("industry", False)])
def test_a_near_site_that_no_icon_names_is_said_to_be_left_out(text, icon, lacks):
    game = staged("town", f"rail1, {icon}").lay(0, "home A2 A3")
    prompt = game.rules.draft(game.view, text).prompt

    assert ("You hold no icon to end a link at Mill (Industry)." in prompt) == lacks


def test_the_tile_to_lay_is_described_and_the_heading_names_the_key_pressed():
    game = staged("town", "rail3, rail3, rail2, rail1")
    prompt = game.rules.draft(game.view, "@lay E3 NEE").prompt

    assert prompt.startswith("**Build from Shop toward G2**")
    assert "the tile on **G2** (bridge, 3 points) lead?" in prompt


def test_a_key_names_a_link_on_its_space_and_a_site_that_it_still_touches():
    game = staged("town", "rail3, rail3, rail2, rail1").lay(1, "shop D3 C3 C5 B5 mill")
    crossing = game.rules.draft(game.view, "@lay A5 NE").prompt
    alongside = game.rules.draft(game.view, "@lay E3 NWWW").prompt

    assert "C4: plain to the east, 1 point, has a link on it, " in crossing
    assert "A2: plain to the west, 1 point, next to Home (Residence)" in alongside


def test_nothing_is_proposed_out_of_turn():
    game = opening("paris", 3)

    with pytest.raises(Refusal, match="not your turn"):
        game.rules.propose(game.state.view(1), 0)
