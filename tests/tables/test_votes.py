"""Who must agree to end or pause a game, and how long the question stays open."""

import pytest

from tests.support.host import ANN, BOB, CAT, MANAGER
from trackside.tables.model.rows import Status

pytestmark = pytest.mark.quick


async def ask_to_end(host, who):
    return await host.do(who, "end", (await host.table()).row.version)


def agreement(question):
    return "vote", question.question, question.seat, question.version, True


@pytest.mark.parametrize(("seated", "after"), [(False, Status.ENDED), (True, Status.PLAYING)])
async def test_a_manager_ends_a_game_at_once_unless_they_are_playing_it(host, seated, after):
    await host.begin(ANN, MANAGER if seated else BOB)
    assert (await ask_to_end(host, MANAGER)).row.status is after


async def test_a_manager_cannot_silence_a_rival_by_having_a_computer_play_for_them(host):
    seat = (await host.begin(MANAGER, BOB)).index(BOB)
    await host.do(MANAGER, "offer_seat", "bob")
    await host.do(MANAGER, "give_to_computer", seat)
    await host.do(MANAGER, "withdraw_offer", seat)
    assert (await ask_to_end(host, MANAGER)).row.status is Status.PLAYING


async def test_an_agreement_does_not_outlast_the_askers_next_move(host):
    await host.begin(ANN, BOB, CAT)
    await ask_to_end(host, ANN)
    agree = agreement(host.notices[-1])
    await host.do(BOB, *agree)
    for _ in range(3):
        await host.play_easy()
    assert await host.refused(CAT, *agree) == "stale"


async def test_a_question_of_pausing_lapses_when_its_asker_plays_on(host):
    await host.begin(ANN, BOB)
    await host.do(BOB, "pause")
    agree = agreement(host.notices[-1])
    for _ in range(2):
        await host.play_easy()
    assert await host.refused(ANN, *agree) == "stale"
