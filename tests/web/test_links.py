"""What a link allows, and each way in which it ends."""

import asyncio
from base64 import urlsafe_b64decode

import pytest

from tests.support.host import ANN, BOB, CAT
from trackside.engine.refusal import Refusal
from trackside.settings import MAX_WEB_URL_LENGTH
from trackside.tables.model.hours import DAY
from trackside.tables.model.table import Caller
from trackside.tables.model.updates import LinksRevoked
from trackside.web.links import LINK_LIFETIME_S, MAX_KEY_LENGTH, Links

URL = "https://games.example.org/rail"


async def key_of(host, who):
    links = await Links.open(host.tables, URL)
    address, key = (await links.url_for(await host.table(), who.user_id)).split("#")
    assert address == f"{URL}/tables/{host.table_id}/"
    return key


async def read(host, key):
    return await (await Links.open(host.tables, URL)).read(key, host.table_id)


async def seat_of(host, key):
    return (await read(host, key)).seat_at(await host.table())


async def rule_of(reading):
    with pytest.raises(Refusal) as raised:
        await reading
    assert "`/board`" in raised.value.remedy
    return raised.value.rule


def revocations(host):
    """Notes each table that is said to have lost links, and how many it had left by then."""
    heard = []

    def listen(update):
        if isinstance(update, LinksRevoked):
            ((left,),) = host.sql("SELECT count(*) FROM links WHERE table_id = ?", update.table_id)
            heard.append((update.table_id, left))

    host.tables.subscribe(listen)
    return heard


async def hand_over(host, seat, giver, taker):
    await host.do(giver, "offer_seat")
    await host.do(taker, "take_seat", seat)


async def test_a_link_is_for_one_person_and_outlasts_a_restart(host):
    first, second = await host.begin(ANN, BOB)
    keys = [await key_of(host, who) for who in (first, second, CAT)]
    await host.restart(down_for=DAY)
    assert [await seat_of(host, key) for key in keys] == [0, 1, None]
    grants = [await read(host, key) for key in keys]
    assert [each.user_id for each in grants] == [first.user_id, second.user_id, CAT.user_id]
    assert await host.tables.links.live_nonces(host.table_id) == {each.nonce for each in grants}
    assert grants[0].nonce not in repr(grants[0])


async def test_a_key_holds_no_user_id_and_fits_a_button(host):
    await host.begin(ANN, BOB)
    who = Caller(1, 10, 987654321098765432, "dan")
    key = await key_of(host, who)
    *_, nonce, signature = key.split(".")
    decoded = b"".join(urlsafe_b64decode(each + "==") for each in (nonce, signature))
    assert str(who.user_id).encode() not in key.encode() + decoded
    assert MAX_WEB_URL_LENGTH + len(f"/tables/{2**63}/#") + MAX_KEY_LENGTH <= 512
    assert len(key) + len(str(2**63)) <= MAX_KEY_LENGTH


async def test_links_that_are_made_at_once_or_later_share_a_row(host):
    await host.begin(ANN, BOB)
    keys = [*await asyncio.gather(*(key_of(host, ANN) for _ in range(4))), await key_of(host, ANN)]
    assert len({(await read(host, key)).nonce for key in keys}) == 1
    assert host.sql("SELECT user_id FROM links") == [(ANN.user_id,)]


async def test_a_bad_key_is_refused_without_the_database(host):
    await host.begin(ANN, BOB)
    key, links = await key_of(host, ANN), await Links.open(host.tables, URL)
    changed = [key[:n] + c + key[n + 1 :] for n in range(len(key)) for c in "01Aa.é"]
    changed += [key[:-1] + chr(c) for c in range(33, 127)]  # whose last two bits are spare
    odd = [key[:-1], key + "=", key + "\n", f" {key}", key * 2, "9" * 10**5, "\ud800", "....."]
    await host.tables.close()  # so that a query would fail
    try:
        for bad in {*changed, *odd} - {key}:
            assert await rule_of(links.read(bad, host.table_id)) == "bad-key"
        assert await rule_of(links.read(key, host.table_id + 1)) == "bad-key"
        assert await rule_of(links.read("", host.table_id)) == "no-key"
    finally:
        await host.open_tables()


async def test_a_key_that_another_secret_signed_is_bad(host):
    await host.begin(ANN, BOB)
    key = await key_of(host, ANN)
    host.sql("DELETE FROM link_secret")
    assert await rule_of(read(host, key)) == "bad-key"


async def test_each_link_expires_on_its_own(host):
    await host.begin(ANN, BOB)
    key = await key_of(host, ANN)
    assert (await read(host, key)).expires == host.clock.now() + 14 * DAY
    await host.wait(LINK_LIFETIME_S - 1)
    later = await key_of(host, ANN)
    assert await seat_of(host, key) is not None
    await host.wait(1)
    assert await rule_of(read(host, key)) == "expired-key"
    assert await seat_of(host, later) is not None


async def test_revoking_ends_one_users_links(host):
    first, second = await host.begin(ANN, BOB)
    old, other = await key_of(host, first), await key_of(host, second)
    heard = revocations(host)
    await host.tables.links.revoke(host.table_id, first.user_id)
    assert heard == [(host.table_id, 1)]
    new = await key_of(host, first)
    await host.restart()
    assert await rule_of(read(host, old)) == "revoked-key"
    assert (await seat_of(host, new), await seat_of(host, other)) == (0, 1)


@pytest.mark.parametrize("who", [ANN, CAT], ids=["player", "spectator"])
async def test_being_forgotten_ends_a_link(host, who):
    await host.begin(ANN, BOB)
    key, _ = await key_of(host, who), await key_of(host, BOB)
    heard = revocations(host)
    await host.tables.users.forget(who)
    assert heard == [(host.table_id, 1)]
    assert host.sql("SELECT user_id FROM links") == [(BOB.user_id,)]
    assert await rule_of(read(host, key)) == "revoked-key"


async def test_a_link_goes_with_its_table(host):
    who = Caller(0, 77, ANN.user_id, "ann")
    host.table_id = (await host.tables.open_practice(who, host.catalog.find("america"), {})).row.id
    await host.do(who, "start")
    key, heard = await key_of(host, who), revocations(host)
    await host.tables.users.forget(who)
    assert heard == [(host.table_id, 0)]
    assert await rule_of(read(host, key)) == "revoked-key"


async def test_a_table_that_was_loaded_before_a_player_was_forgotten_stores_nothing(host):
    await host.begin(ANN, BOB)
    before, links = await host.table(), await Links.open(host.tables, URL)
    await host.tables.users.forget(ANN)
    with pytest.raises(Refusal, match="has changed meanwhile"):
        await links.url_for(before, ANN.user_id)
    assert host.sql("SELECT * FROM links") == []


async def test_a_seat_that_has_changed_hands_is_lost_for_good(host):
    first, second = await host.begin(ANN, BOB)
    own, other, watching = [await key_of(host, who) for who in (first, second, CAT)]
    await hand_over(host, 0, first, CAT)
    heirs = await key_of(host, CAT)
    assert [await seat_of(host, key) for key in (own, other, watching, heirs)] == [None, 1, None, 0]
    await hand_over(host, 0, CAT, first)
    assert [await seat_of(host, key) for key in (own, heirs)] == [None, None]
    assert await seat_of(host, await key_of(host, first)) == 0


async def test_resigning_loses_the_seat(host):
    first, _ = await host.begin(ANN, BOB)
    key = await key_of(host, first)
    await host.do(first, "resign")
    assert await seat_of(host, key) is None


async def test_a_computer_that_stands_in_is_no_change_of_hands(host):
    first, _ = await host.begin(ANN, BOB, pace="live")
    key = await key_of(host, first)
    await host.wait(await host.deadline() - host.clock.now() + 1)
    assert (await host.table()).row.seats[0].missed == 1
    assert await seat_of(host, key) == 0
