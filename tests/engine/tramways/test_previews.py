"""A draft's screens against what the move then does, and against what the player has chosen."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.support.catalog import shipped
from tests.support.tramways import opening, staged, town_document
from trackside.engine.draft import MAX_DRAFT_LENGTH
from trackside.engine.game import play_text
from trackside.engine.record import replay
from trackside.engine.tramways.model.chance import Chance
from trackside.engine.tramways.model.events import PhaseBegan, PlayerChange
from trackside.engine.tramways.model.state import Phase
from trackside.engine.tramways.notation.text import signed
from trackside.engine.words import ORDINALS
from trackside.maps.files import read_json

WAY, THERE, PAY, DISCARD = "Go another", "Take something", "Pay another", "Discard another"
CHANGE = "Change what"


def entries(draft, title):
    return [each for menu in draft.menus if menu.title.startswith(title) for each in menu.choices]


def entry(draft, title, label):
    return next(each for each in entries(draft, title) if each.label.startswith(label))


def choose(game, words, *picks):
    """The draft after picking from menus, each given by the start of its title and of a label."""
    draft = game.rules.draft(game.view, words)
    for title, label in picks:
        draft = game.rules.draft(game.view, entry(draft, title, label).text)
    return draft


def two_routes(hand):
    return staged("town", hand).lay(0, "villa L4 L2 fair").lay(1, "villa K5 J5 J1 fair")


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 0, 1, 2), (0, 3, 2, 1), (2, 0, 1, 3)])
def test_choices_are_kept_in_whatever_order_they_are_made(order):
    game = two_routes("strip leisure, strip leisure; discard, calm, worker").stage_player(money=20)
    picks = [(PAY, "202 (Strip + Leisure)"), (DISCARD, "Discard card 201")]
    picks += [(WAY, "Your rival's link"), (THERE, "2 HP")]
    draft = choose(game, "trip villa fair buy 0", *(picks[place] for place in order))

    assert draft.move == "trip villa seat1 fair buy 2 with 202:strip+leisure lose 201"
    assert "⚠️" not in draft.prompt


def test_a_payment_that_cannot_be_kept_is_warned_of_before_and_after():
    game = two_routes("strip leisure, strip leisure; fee").stage_player(money=3)
    paying = choose(game, "trip villa fair buy 0", (PAY, "202 (Strip + Leisure)"))
    dearer = entry(paying, THERE, "2 HP")
    draft = game.rules.draft(game.view, dearer.text)

    assert dearer.detail.startswith("Needs other cards")
    assert draft.prompt.startswith("⚠️ The cards that you chose cannot pay for this")
    assert draft.move.endswith("buy 2 with 201:strip+leisure")


def test_a_draft_stored_without_marks_keeps_its_payment_too():
    game = two_routes("strip leisure, strip leisure; stress")
    paid = choose(game, "trip villa fair buy 0|0.1.0").move.partition(" with ")[2]

    assert paid != choose(game, "trip villa fair buy 0").move.partition(" with ")[2]
    assert choose(game, "trip villa fair buy 0|0.1.0", (THERE, "1 HP")).move.endswith(paid)


def test_a_player_with_no_money_promises_no_fares():
    game = staged("town", "strip industry").lay(1, "home A2 A4 mill").stage_player(money=0)

    assert "1 HP, and $0 from you, though you owe $3" in choose(game, "trip home mill").prompt


def test_tolls_are_in_the_previews_of_a_link_its_upgrade_and_a_trip():
    source = {**town_document(), "rules": {"bridge_toll": 5}}
    hand = "rail3 rail3 rail3 leisure, rail1, rail2, upgrade-link commerce, strip leisure"
    game = staged(source, hand).hold(0, 201, 202, 203, 231)
    built = choose(game, "build shop fair").prompt
    fare = int(re.search(r"1 HP and \$(\d+) \(\$5 of it in bridge tolls\)", built)[1])
    game.play("build shop fair").hold(0, 204, 205, 231)

    assert f"+${fare} ($5 of it in bridge tolls)" in choose(game, "trip shop fair buy 0").prompt
    upgrade = choose(game, "upgrade shop fair").prompt
    raised = int(re.search(rf"from \${fare} to \$(\d+) \(\$5 of it in bridge tolls", upgrade)[1])
    assert (
        game.play("upgrade shop fair with 204", "trip shop fair buy 0").player().money == 3 + raised
    )


@pytest.mark.parametrize(
    ("consequence", "told"),
    [
        ("stress", "+1 stress; in all +1 HP, +$3, stress 1→2"),
        ("fee", "pay $3; in all +1 HP"),
        ("discard", "discard card 231"),
    ],
)
def test_another_payment_names_its_consequence(consequence, told):
    game = two_routes(f"strip leisure, strip leisure; {consequence}").hold(0, 201, 202, 231)
    draft = choose(game, "trip villa fair buy 0")

    assert entry(draft, PAY, "202 (Strip + Leisure)").detail == f"Consequence: {told}"


@pytest.mark.parametrize(
    ("hand", "bid", "offered"),
    [
        ("money2, money2", 1, {
            f"Play card {card} ($2)":
            "Total cost: 1 card and no cash; the spare $1 counts only if you bid again"
            for card in (201, 202)
        }),
        ("money2, money2", 4, {
            "Play card 201 ($2)": "Total cost: 1 card and $2 in cash",
            "Play card 202 ($2)": "Total cost: 1 card and $2 in cash",
            "Play cards 201 ($2), 202 ($2)": "Total cost: 2 cards and no cash",
        }),
        ("money2; stress", 3, {
            "Play card 201 ($2)":
            "Consequence: +1 stress; total cost: 1 card, 1 stress and $1 in cash"
        }),
        ("money2; fee", 2, {
            "Play card 201 ($2)": "Consequence: pay $3; total cost: 1 card and $3 in cash"
        }),
    ],
)  # fmt: skip
def test_each_way_to_pay_a_bid_says_its_cost_and_wastes_no_card(hand, bid, offered):
    game = staged("town", hand, phase=Phase.AUCTION).stage_player(money=9)
    others = entries(choose(game, f"bid {bid}"), PAY)
    cash = entry(choose(game, others[0].text), PAY, "Cash alone")

    assert {each.label: each.detail for each in others} == offered
    assert cash.detail == f"Total cost: ${bid} in cash"


@pytest.mark.parametrize(
    ("hand", "money", "buy", "told"),
    [
        ("strip", 8, 3, "$8 to spend: too little for 4 HP for $10."),
        ("strip", 0, 0, "$0 to spend: too little for 1 HP for $1."),
        ("strip; fee", 8, 2, "$5 to spend: too little for 3 HP for $6."),
        ("strip", 15, 3, ""),
    ],
)
def test_a_purchase_that_fares_come_too_late_for_is_explained(hand, money, buy, told):
    game = staged("paris", hand).hold(0, 201).stage_player(money=money)
    prompt = choose(game, f"trip marais plantes buy {buy}").prompt

    assert prompt.partition("fares come in, so you have ")[2].partition("\n")[0] == told


def test_a_larger_purchase_that_the_cash_allows_is_named():
    game = staged("paris", "strip").hold(0, 201).stage_player(money=12)
    prompt = choose(game, "trip marais plantes buy 3").prompt

    assert "You could afford 4 HP for $10 instead." in prompt
    assert "too little" not in prompt


def test_a_worker_is_explained_without_the_word_for_a_house():
    game = staged("town", "worker", phase=Phase.PICKS, offer=(201, 302)).hold(0, 231)

    assert "you spend one each time you build rails" in choose(game, "pick 201").prompt


@pytest.mark.parametrize(("number", "plays"), [(5, 6), (6, 2)])
def test_the_last_administration_offers_only_plays_that_can_score(number, plays):
    hand = "worker; fee, passenger, money2 worker, calm"
    game = staged("town", hand, phase=Phase.ADMINISTRATION, round=number, passengers=())
    draft = choose(game.hold(0, 201, 202, 203, 204), "admin keep")
    labels = {each.label for each in entries(draft, CHANGE) if each.label.startswith("Play")}

    assert labels >= {"Play 203 for $2", "Play 204 for Calm"}
    assert len(labels) == plays


def test_routes_over_different_players_links_have_different_labels():
    game = staged("paris", "strip residence").lay(0, "belleville M5 M7 marais")
    game.stage(links=tuple(replace(game.position.links[0], owner=seat) for seat in range(3)))
    draft = choose(game, "trip belleville marais")

    assert [each.label for each in entries(draft, WAY)] == [
        "2nd player's link to Le Marais",
        "3rd player's link to Le Marais",
    ]


def test_another_route_is_told_by_the_stretch_that_differs():
    game = staged("paris", "strip leisure, strip").lay(0, "belleville M5 M7 marais")
    game.stage(links=tuple(replace(game.position.links[0], owner=seat) for seat in range(2)))
    (other,) = entries(choose(game, "trip belleville plantes buy 0"), WAY)

    assert other.label == "From Belleville: 2nd player's link to Le Marais"


def test_a_fee_that_the_moves_own_earnings_cannot_pay_is_explained():
    game = staged("town", "strip industry; fee").lay(0, "home A2 A4 mill").stage_player(money=0)

    assert "falls due before the move earns anything" in choose(game, "trip home mill").prompt


def test_a_trip_is_by_boat_only_if_all_of_it_is():
    game = staged("paris", "strip leisure, strip").lay(0, "belleville M5 M7 marais")

    def told(start):
        return game.rules.suggest(game.view, f"trip {start} plantes buy 0")[0].detail

    assert told("marais").endswith("; by boat")
    assert told("belleville").endswith("; by rail and boat")


def test_a_parcels_card_is_discarded_and_its_land_is_not_lost():
    game = staged("town", "strip industry; discard").lay(0, "home A2 A4 mill").hold(0, 7, 201)
    prompt = choose(game, "trip home mill with 201").prompt

    assert "You discard card 7, until your next reshuffle. Its land stays yours." in prompt


def test_the_receipt_of_an_administration_names_every_discard():
    game = staged("town", "money2; discard, calm, worker", phase=Phase.ADMINISTRATION)
    written = game.written("admin 201 discard 202 lose 203")

    assert game.match.presenter.tell_move(game.view, written).endswith(
        "with 201 ($2), discarding cards 203 and 202, keeping card 231"
    )


def test_a_change_of_administration_names_a_discard_that_outlasts_its_consequence():
    game = staged("town", "worker; discard, calm", phase=Phase.ADMINISTRATION).hold(0, 201, 202)
    draft = choose(game, "@admin ax")

    assert "discards cards 201 and 202." in entry(draft, CHANGE, "Discard 201").detail


def test_confirm_plays_the_proposal_that_was_shown_though_a_rival_has_moved_since():
    game = staged("town", "passenger", "passenger", phase=Phase.ADMINISTRATION).stage(passengers=())
    shown = choose(game, "")
    site = re.search(r"passenger@(\w+)", shown.move)[1]
    game.play(f"admin 202:passenger@{site}", seat=1)

    assert choose(game, "").move != shown.move
    assert choose(game, shown.text).move == shown.move


@pytest.mark.parametrize(("map_id", "inland"), [("paris", True), ("new-york", False)])
def test_a_rounds_heading_names_all_that_refills(map_id, inland):
    game = opening(map_id, 3).play_until(Phase.AUCTION)
    heading = game.match.presenter.tell(PhaseBegan(game.position))

    assert f"each empty {game.position.refill.title()} gets a passenger" in heading
    assert ("every empty building off the river" in heading) == inland


@cache
def recorded(path):
    match, record = shipped().read_record(read_json(path))
    return match.rules, [state for state in replay(match.rules, record) if state.position.to_move]


def situation(request, name, phases, chance):
    """A position of a recorded game, with the mover's money, stress and hand changed at random."""
    rules, states = recorded(request.config.rootpath / f"tests/games/{name}.json")
    state = chance.choice([each for each in states[-90:] if each.position.phase in phases])
    seat, cards = state.position.to_move[0], rules.board.cards.values()
    held = state.hands[seat][:4]
    spare = [card.id for card in cards if card.consequence and card.id not in held]
    spare = [card for card in spare if card not in {*state.position.offer, *sum(state.books, ())}]
    hands = list(state.hands)
    hands[seat] = tuple(sorted((*held, *chance.sample(spare, 3))))
    players = list(state.position.players)
    players[seat] = replace(
        players[seat],
        money=chance.choice([0, 0, 2, 5, 30]),
        stress=chance.randrange(len(rules.board.numbers.stress_track)),
        hand_size=len(hands[seat]),
    )
    position = replace(state.position, players=tuple(players))
    return rules, replace(state, position=position, hands=tuple(hands), chance=Chance(1)), seat


def figures(text, track=()):
    """The change of HP, money, stress and workers that a text gives."""
    if stress := re.search(r"stress (\d+)→(\d+)", text):
        old, new = (track.index(int(each)) for each in stress.groups())
        text = text.replace(stress[0], f"{signed(new - old)} stress")
    patterns = r"([+−]\d+) HP(?! at)", r"([+−]\$\d+)", r"([+−]\d+) stress", r"([+−]\d+) worker"
    found = (re.search(pattern, text) for pattern in patterns)
    return PlayerChange(*(int(f[1].replace("−", "-").replace("$", "")) if f else 0 for f in found))


def check_preview(rules, state, seat, draft):
    """Plays the draft's move, and returns the event that tells of it."""
    moved = play_text(rules, state, seat, draft.move).events[0]
    me, prompt, mine = state.position.players[seat], draft.prompt, moved.changes[seat]
    totals = re.search(r"^\*\*([+−].*?)\.\*\*", prompt, re.MULTILINE)
    assert figures(totals[1] if totals else "") == mine
    if any(mine):
        hp = str(me.hp + mine.hp).replace("-", "−")
        assert f"You would have {hp} HP and ${me.money + mine.money}." in prompt
    assert ("Your stress" in prompt) == bool(mine.stress)
    if mine.stress:
        assert f" {rules.board.numbers.stress_track[me.stress + mine.stress]}, which" in prompt
    assert ("cannot pay all" in prompt) == moved.fell_short
    promised = re.findall(r"the (\w+) player gets (\d+) HP, and \$(\d+)", prompt)
    assert {place: PlayerChange(int(hp), int(fare), 0, 0) for place, hp, fare in promised} == {
        ORDINALS[state.position.order.index(other)]: change
        for other, change in enumerate(moved.changes)
        if other != seat and any(change)
    }
    for use in moved.move.payment:
        assert (f"Card {use.card}'s consequence" in prompt) == bool(
            rules.board.cards[use.card].consequence
        )
    for card in moved.move.discarded:
        assert re.search(rf"(You discard|, discard|• Discard) .*\b{card}\b", prompt)
    return moved


GAMES = ["paris-5-players", "new-york-4-players"]
ACTING = (Phase.FIRST_ACTION, Phase.LAST_ACTIONS)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("phases", [ACTING, (Phase.AUCTION, Phase.PICKS), (Phase.ADMINISTRATION,)])
def test_every_figure_of_a_preview_and_of_its_entry_is_what_the_move_does(request, name, phases):
    chance, compared = Random(name), []
    for _ in range(12):
        rules, state, seat = situation(request, name, phases, chance)
        view, text, detail = state.view(seat), "", ""
        for _ in range(7):
            draft = rules.draft(view, text)
            for menu in draft.menus:
                assert len({each.label[:99] for each in menu.choices}) == len(menu.choices)
            if draft.move:
                compared.append(mine := check_preview(rules, state, seat, draft).changes[seat])
                if total := re.search(r"[Ii]n all:? ([^;.]*)", detail):
                    assert figures(total[1], rules.board.numbers.stress_track) == mine
            if not (groups := [*(menu.choices for menu in draft.menus), *draft.keypad]):
                break
            picked = chance.choice(chance.choice(groups))
            text, detail = picked.text, picked.detail
            assert len(text) <= MAX_DRAFT_LENGTH
    assert len(set(compared)) >= 3


@pytest.mark.parametrize("name", GAMES)
def test_a_trip_is_previewed_truly_and_no_choice_is_lost_without_a_warning(request, name):
    parts = {
        WAY: lambda move: move.deed.legs,
        THERE: lambda move: move.deed.choice,
        PAY: lambda move: move.payment,
        DISCARD: lambda move: set(move.lost),
    }
    chance, kept, warned, unpaid = Random(name), 0, 0, 0
    for _ in range(24):
        rules, state, seat = situation(request, name, ACTING, chance)
        view = state.view(seat)
        if not (trips := rules.suggest(view, "trip")):
            continue
        suggested, chosen = chance.choice(trips), {}
        draft = rules.draft(view, suggested.text)
        changes = check_preview(rules, state, seat, draft).changes
        assert figures(suggested.detail, rules.board.numbers.stress_track) == changes[seat]
        for _ in range(6):
            if not (titles := [title for title in parts if entries(draft, title)]):
                break
            title = chance.choice(titles)
            draft = rules.draft(view, chance.choice(entries(draft, title)).text)
            moved = check_preview(rules, state, seat, draft)
            move = moved.move
            chosen.pop(title, None)
            for earlier, value in list(chosen.items()):
                now = parts[earlier](move)
                if now == value or (earlier == DISCARD and now > value):
                    kept += 1
                    continue
                assert {PAY: "⚠️ The cards", DISCARD: "⚠️ The discard"}[earlier] in draft.prompt
                warned += 1
                del chosen[earlier]
            chosen[title] = parts[title](move)
            unpaid += "though you owe" in draft.prompt
    assert kept > 20
    assert warned
    assert unpaid


@pytest.mark.parametrize("name", GAMES)
def test_an_entry_of_the_administration_does_what_it_says_and_keeps_the_other_plays(request, name):
    chance, verbs = Random(name), set()
    for _ in range(10):
        rules, state, seat = situation(request, name, (Phase.ADMINISTRATION,), chance)
        view = state.view(seat)
        draft = rules.draft(view, "")
        for _ in range(6):
            picked = chance.choice(entries(draft, CHANGE))
            if not (following := rules.draft(view, picked.text)).move:
                continue
            before, after = (rules.parse(view, each.move) for each in (draft, following))
            verb, card = picked.label.split()[0], int(picked.label.split()[1])
            played = {use.card for use in after.payment}
            assert (card in played, card in after.discarded) == (verb == "Play", verb == "Discard")
            assert all(use.card == card for use in {*before.payment} ^ {*after.payment})
            for other in {*after.discarded} - {*before.discarded, card}:
                assert re.search(rf"discards cards? [^.]*\b{other}\b", picked.detail)
            draft = following
            verbs.add(verb)
    assert verbs == {"Play", "Keep", "Discard"}
