"""The review after a game, through its button and real workers."""

import asyncio
import json
import os
import re
import signal
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from tests.support.jobs import Gate, buggy
from tests.support.server import labels
from tests.support.tramways import town_document
from tests.support.waiting import until
from trackside.bot.commands.requests import Request
from trackside.engine.arena import play_game
from trackside.engine.game import Opinion
from trackside.engine.record import replay
from trackside.engine.refusal import Refusal
from trackside.games import GAMES
from trackside.games.calibration import Calibration
from trackside.games.catalog import Catalog
from trackside.games.match_spec import MatchSpec
from trackside.support.workers.pool import Workers
from trackside.tables.model.authors import own_moves
from trackside.tables.runtime import review_jobs

JUDGE = "trackside.tables.runtime.review_jobs.judge"


@pytest.fixture
def jobs(monkeypatch):
    """The name of every job that workers are sent."""
    names, submit = [], Workers.submit
    monkeypatch.setattr(
        Workers, "submit", lambda w, job, *p: names.append(job.func.__name__) or submit(w, job, *p)
    )
    return names


@pytest.fixture
def calibrate():
    """Gives every game a calibration of the test's own, as the shipped ones follow the tuning."""
    shipped = [(game, game.calibration) for game in GAMES]

    def set_all(threshold, scale=1):
        for game in GAMES:
            object.__setattr__(game, "calibration", Calibration(threshold, scale))

    yield set_all
    for game, calibration in shipped:
        object.__setattr__(game, "calibration", calibration)


async def play_carelessly(server):
    """Ann begins with some of the worst suggestions, so that she has something to learn."""
    slips = 3
    while server.to_move():
        suggested = await server.suggestions(who := server.to_move()[0])
        careless = who is server.ann and slips > 0 and len(server.moves()) > 3
        slips -= careless
        await server.play(suggested[-1 if careless else 0]["value"])
    return server.last_post


async def end_early(server):
    await server.begin(server.ann, server.bob, map="america")
    await server.play("hub A2", "hub I6", "A2-A3", "I6-I7")
    await server.end(server.ann)
    return server.last_post


def caller(server, who, **changes):
    return replace(Request(server.guild.id, server.channel.id, who.id, "", table_id=1), **changes)


@pytest.mark.parametrize("options", [{"map": "america", "points": 1}, {"map": "town"}], ids=str)
@pytest.mark.real_pictures
async def test_a_review_after_a_restart_and_a_newer_game(
    server, tmp_path, options, jobs, calibrate
):
    calibrate(threshold=0.3, scale=2)
    town = town_document(deck={"numbers": {"rounds": 2}})
    (tmp_path / "town.json").write_text(json.dumps(town))
    server.catalog = Catalog.load(tmp_path)
    await server.restart()
    await server.begin(server.ann, server.bob, **options)
    last = await play_carelessly(server)
    match, record = server.catalog.read_record(await server.record())
    rules, seat = match.rules, record.names.index("ann")
    states = list(replay(rules, record))
    assert (
        labels(last)
        == labels(await server.slash(server.cat, "board"))
        == ["Rematch", "Review", "Replay", "Log"]
    )
    await server.restart()
    await server.begin(server.cat, server.ann, map="europe")
    public = [post.id for post in server.posts]

    watched = await server.click(server.cat, last, "Review")
    (chart,) = watched.attachments
    assert jobs == ["progress"]
    assert Image.open(BytesIO(await chart.read())).size == (1200, 900)
    for name, score in zip(record.names, rules.result(states[-1]).scores, strict=True):
        assert re.search(rf"{name} \([^.]* {score} at the end", chart.description)

    review = await server.click(server.ann, last, "Review")
    mine = [n for n, move in enumerate(record.moves) if rules.author(states[n], move) == seat]
    if options["map"] == "america":  # the move that ends its one round is not judged
        mine = [number for number in mine if number < len(record.moves) - 1]
    assert f"your {len(mine)} turns" in review.content
    _, *turns = labels(review)
    assert 2 <= len(turns) <= 3
    losses = []
    for label in turns:
        page = await server.click(server.ann, review, label)
        number = int(re.search(r"move (\d+)", page.content)[1]) - 1
        view, played = rules.private_view(states[number], seat), record.moves[number]
        opinion = rules.second_opinion(view, rules.parse(view, played), Random(number))
        losses.append(opinion.loss)
        assert number in mine
        told = match.presenter.tell_both(view, played, rules.write(opinion.move))
        heading, yours, better, *rest = page.content.splitlines()
        assert f"About {round(opinion.loss * 2)} {match.map.game.unit[:5]}" in heading
        assert yours.startswith(f"You played: {told[0]}")
        assert better.startswith(f"`hard` would have played: {told[1]}")
        assert rest[: len(opinion.reasons)] == [f"• {each}" for each in opinion.reasons] != []
        for whose, draft, other in (
            ("`hard`'s move", opinion.draft, "Show my move"),
            ("your move", opinion.played_draft, "Show the better move"),
        ):
            (picture,) = page.attachments
            assert await picture.read() == match.presenter.private_picture(view, draft).png
            assert page.content.endswith(f"what you saw then, with a preview of {whose}.")
            page = await server.click(server.ann, page, other)
        review = await server.click(server.ann, page, "Chart")
        assert "\n".join((heading, yours, better, rest[0])) in review.content
        assert "-# Chart: each score" in review.content
    assert losses == sorted(losses, reverse=True)
    assert jobs.count("judge") == len(mine)

    jobs.clear()
    await server.restart()
    again = await server.click(server.ann, last, "Review")
    assert again.content == review.content
    assert jobs == []
    assert [post.id for post in server.posts] == public


@pytest.mark.real_workers
async def test_the_chart_comes_first_and_a_computer_waits_for_one_turn_of_a_review(
    server, tmp_path, monkeypatch, jobs
):
    server.workers = 1
    await server.restart()
    last, gate = await end_early(server), Gate(tmp_path)
    monkeypatch.setattr(JUDGE, gate.judge)
    server.do_not_wait_for_workers(monkeypatch)
    click = await server.ann.click(last, label="Review")
    await gate.reached()
    assert "going through your turns" in click.response.content
    assert click.response.attachments[0].filename == "progress.png"

    await server.begin(server.cat, computers=1, level="normal")
    await server.slash(server.cat, "play", move="hub E9")  # refused if the computer is first
    await until(lambda: "think" in jobs)

    gate.open()
    await until(lambda: "went through your 2 turns" in click.response.content)
    await server.finish_work()
    assert jobs[:5] == ["progress", "turns_of", "judge", "think", "judge"]


async def test_clicks_at_the_same_time_share_the_work(server, jobs):
    await end_early(server)
    cog = server.bot.get_cog("WatchingCog")

    async def review(who):
        first = await cog.review(caller(server, who))
        return await first.sequel() if first.sequel else first

    *anns, cats = await asyncio.gather(*map(review, [server.ann] * 4 + [server.cat]))
    assert jobs == ["progress", "turns_of", "judge", "judge"]
    assert all("your 2 turns" in each.text for each in anns)
    assert len(cats.attachments) == 1


async def test_each_holder_of_a_seat_gets_a_review_of_their_own_turns(server, mover):
    await server.play("hub A2", "hub I6", "A2-A3", "I6-I7")
    await server.slash(mover, "replace")
    await server.click(server.cat, server.last_post, "Take the seat")
    await server.play("A3-A4", "I7-I8")
    other = (await server.order())[1]
    await server.end(server.manager())
    for who, turns in ((server.cat, "1 turn"), (mover, "2 turns"), (other, "3 turns")):
        review = await server.click(who, server.last_post, "Review")
        assert re.search(rf"went through your {turns}\b", review.content)
        assert ("You shared this seat" in review.content) == (who is server.cat)
        assert bool(re.search(r"Your seat passed to \S+\s\*\*cat", review.content)) == (
            who is mover
        )
    table = await server.table()
    log = await server.tables.log(table)
    assert [own_moves(table, log, who.id) for who in (mover, server.cat)] == [{0, 2}, {4}]


async def test_a_gif_that_is_under_way_is_not_shared_once_a_name_is_erased(server, monkeypatch):
    await end_early(server)
    before, reviews = await server.table(), server.tables.reviews
    await server.forget(server.bob)
    after = await server.table()

    async def names_of(job, priority):
        return job.args[1]

    monkeypatch.setattr(reviews.workers, "run", names_of)
    drawn = await asyncio.gather(reviews.film(before), reviews.film(after))
    assert ["bob" in names for names in drawn] == [True, False]


async def test_a_review_of_a_table_that_is_erased_meanwhile_is_not_stored(server):
    await server.tables._store.save_review(7, "progress", "{}")
    assert server.sql("SELECT * FROM reviews") == []


async def turn_pages(server, who):
    review = await server.click(who, server.last_post, "Review")
    return [(await server.click(who, review, label)).content for label in labels(review)[1:]]


async def test_only_a_loss_over_the_threshold_is_shown(server, mover, calibrate):
    calibrate(threshold=0.1)
    await server.play("hub A2", "hub I6", "A2-A3", "I6-I7")
    await server.end(server.manager())
    assert await turn_pages(server, mover)

    calibrate(threshold=99)
    review = await server.click(mover, server.last_post, "Review")
    assert "found nothing clearly better" in review.content
    assert labels(review) == []


async def test_a_review_owns_up_to_a_plans_move_and_to_a_proposal(
    server, mover, calibrate, monkeypatch
):
    calibrate(threshold=0)
    monkeypatch.setattr(
        "trackside.engine.trans_america.computers.hard.second_opinion",
        lambda setup, view, played, chance: Opinion(played, 1, str(played)),
    )
    await server.play("hub A2", "hub I6")
    table = await server.table()
    await server.play(table.match.draft(table.private_view(0), "?0").move)
    await server.slash(mover, "plan", move="route")
    await server.play("I6-I7")
    await server.end(server.manager())
    typed, proposed, planned = await turn_pages(server, mover)

    assert "looks further" not in typed
    assert "Your move was my own advice. Proposals are a quick judgment" in proposed
    assert "I made this move for your plan." in planned


async def test_a_review_that_an_earlier_release_stored_opens(server, mover, calibrate):
    calibrate(threshold=0.1)
    await server.play("hub A2", "hub I6", "A2-A3", "I6-I7")
    await server.end(server.manager())
    await turn_pages(server, mover)
    ((stored,),) = server.sql("SELECT content FROM reviews WHERE part = 'seat 0'")
    verdict, old = json.loads(stored), ("turn", "better", "draft", "loss")
    verdict["lessons"] = [{key: each[key] for key in old} for each in verdict["lessons"]]
    server.sql("UPDATE reviews SET content = ? WHERE part = 'seat 0'", json.dumps(verdict))
    page, *_ = await turn_pages(server, mover)

    assert "would have played" in page
    assert "•" not in page


async def test_no_review_of_a_running_game_or_of_another_channels(server, jobs):
    await server.begin(server.ann, server.bob)
    review = server.bot.get_cog("WatchingCog").review
    with pytest.raises(Refusal, match="not over"):
        await review(caller(server, server.ann))

    await server.end(server.ann)
    for changes in ({"channel_id": 5, "user_id": 5}, {"table_id": 2}, {"table_id": None}):
        with pytest.raises(Refusal, match="belongs to no game"):
            await review(caller(server, server.ann, **changes))
    assert jobs == []
    assert (
        "no turn of yours" in (await server.click(server.ann, server.last_post, "Review")).content
    )


async def test_a_game_of_another_release_has_no_review(server):
    last = await end_early(server)
    server.sql("UPDATE tables SET rules_version = 0")
    assert "cannot be reviewed" in await server.refused(server.click(server.ann, last, "Review"))


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.real_workers
async def test_a_killed_worker_costs_a_review_nothing(server, tmp_path, monkeypatch):
    await end_early(server)
    gate, table = Gate(tmp_path), await server.table()
    monkeypatch.setattr(JUDGE, gate.judge)
    verdict = asyncio.create_task(server.bot.tables.reviews.verdict(table, 0))
    os.kill((await gate.reached())[0], signal.SIGKILL)
    gate.open()
    assert ((await verdict).judged, (await verdict).unjudged) == (2, 0)


@pytest.mark.real_workers
async def test_a_failed_review_keeps_its_chart_tells_no_hand_and_can_be_had_again(
    server, monkeypatch, caplog
):
    last = await end_early(server)
    hands = [city for hand in (await server.record())["deals"][0] for city in hand]
    with monkeypatch.context() as broken:
        broken.setattr(JUDGE, buggy)
        failed = await server.click(server.ann, last, "Review")

    assert "could not finish the review" in failed.content
    assert len(failed.attachments) == 1
    assert "in buggy" in caplog.text
    assert not any(city in caplog.text for city in hands)
    assert "your 2 turns" in (await server.click(server.ann, last, "Review")).content
    first = 1 + (await server.table()).find_seat(server.ann.id)
    server.expected_errors = [
        f"A review leaves out move {first}.",
        "The review of table 1 failed.",
    ]


def test_a_move_that_a_rounds_end_may_have_cut_short_is_not_judged(catalog):
    match = catalog.find("america").match(2, {"points": 15})
    game = play_game(match.rules, ["easy"] * 2, 1, 0, float)
    recipe, record = MatchSpec.of(match), match.record(game.state, game.moves)
    judged = [turn.move for seat in (0, 1) for turn in review_jobs.turns_of(recipe, record, seat)]
    hubs = [number for number, move in enumerate(game.moves) if move.startswith("hub")]
    closing = {start - 1 for start in [*hubs[2::2], len(game.moves)]}

    assert len(closing) > 1
    assert sorted(judged) == sorted(set(range(len(game.moves))) - closing)


@pytest.mark.parametrize(("losses", "shown"), [([1, 4, 0, 2, 3], [4, 3, 2]), ([0.01, 1, 0], [1])])
def test_the_costliest_turns_are_three_at_most_and_each_cost_something(losses, shown):
    lessons = [review_jobs.JudgedTurn(None, "", "", loss) for loss in losses]
    assert [lesson.loss for lesson in review_jobs.costliest(lessons)] == shown
