"""Ratings: a better place is worth more, and giving up gains nothing."""

import json
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from trackside.tables.model.ratings import Finish, Standing, after_game, rating


def finishing_orders(players):
    """Every way for equals to finish, ties included, as their places."""
    return {
        tuple(1 + sum(other < rank for other in ranks) for rank in ranks)
        for ranks in combinations_with_replacement(range(players), players)
    }


@pytest.mark.parametrize("skill", [None, (31.0, 4.0), (12.0, 2.0)])
@pytest.mark.parametrize("players", range(2, 9))
def test_among_equals_a_better_place_always_gives_a_better_rating(players, skill):
    orders, chance = sorted(finishing_orders(players)), Random(players)
    assert len(orders) == 2 ** (players - 1)
    before = {user: Standing(user, "", skill=skill) for user in range(players)}
    for order in orders:
        places = chance.sample(order, players)
        finished = [Finish(user, "", place, 0) for user, place in enumerate(places)]
        after = [rating(each) for each in after_game(before, finished, players)]
        for one, other in combinations(sorted(range(players), key=places.__getitem__), 2):
            if places[one] == places[other]:
                assert after[one] == after[other], places
            else:
                assert after[one] > after[other], places


def test_giving_up_never_raises_a_rating_and_costs_at_least_as_much_as_coming_last():
    chance = Random(1)
    for _ in range(300):
        players = chance.randint(2, 6)
        before = {
            user: Standing(user, "", skill=(chance.uniform(5, 45), chance.uniform(1, 8.3)))
            for user in range(players)
        }
        quitters = chance.randint(1, players)
        others = [Finish(user, "", 1, 5) for user in range(quitters, players)]
        gave_up, lost = (
            after_game(
                before,
                [*(Finish(user, "", players + 1, score) for user in range(quitters)), *others],
                players,
            )
            for score in (None, 0)
        )
        for user in range(quitters):
            assert rating(gave_up[user]) <= min(rating(before[user]), rating(lost[user]))


async def ladder(server):
    (embed,) = (await server.slash(server.cat, "stats")).embeds
    lines = embed.description.partition("**Ratings**")[2].strip().splitlines()
    return {line.split()[-4]: int(line.split("**")[1]) for line in lines}


async def test_two_people_who_both_resign_stay_where_they_were(server):
    await server.begin(server.ann, server.bob, points=1)
    await server.resign(server.ann)
    await server.resign(server.bob)
    assert await ladder(server) == {"ann": 1000, "bob": 1000}


async def test_being_forgotten_in_a_game_does_not_deny_the_other_their_win(server):
    await server.begin(server.ann, server.bob, points=1)
    await server.forget(server.bob)
    await server.play_to_the_end()
    ((name, points),) = (await ladder(server)).items()
    assert (name, points > 1000) == ("ann", True)


async def test_a_best_score_of_one_is_one_point(server):
    await server.begin(server.ann, computers=1, points=1)
    await server.play_to_the_end()
    await server.slash(server.ann, "stats")
    server.sql("UPDATE standings SET standing = json_set(standing, '$.best_score', 1)")
    assert "best score 1 point." in (await server.slash(server.ann, "stats")).embeds[0].description


async def test_ratings_of_schema_3_are_recounted_where_their_games_still_load(server):
    dan = server.person("dan")
    for people in [(server.ann, server.bob), (server.bob, server.ann), (server.cat, dan)]:
        await server.begin(*people, points=1)
        await server.play_to_the_end()
    right = await ladder(server)
    await server.forget(server.bob)

    await server.close_tables()
    server.sql("UPDATE standings SET standing = json_set(standing, '$.skill', json('[50, 5]'))")
    server.sql("UPDATE tables SET rules_version = 99 WHERE id = 3")
    server.back_to_schema_3()
    await server.restart()

    after = await ladder(server)
    assert (after["cat"], after["dan"], "bob" in after) == (1700, 1700, False)
    assert after["ann"] == pytest.approx(right["ann"], abs=15)  # bob now counts as a newcomer
    stored = server.sql("SELECT standing FROM standings WHERE user_id = ?", server.ann.id)
    assert json.loads(stored[0][0])["played"] == 2
    assert server.sql("SELECT * FROM recounts") == []
