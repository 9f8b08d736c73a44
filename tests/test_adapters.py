"""A program written against the release at b634725 gets the answers that it got then."""

from dataclasses import replace

import discord
import pytest
import simcord
from discord import app_commands
from trackside.bot.chat.actions import Actions
from trackside.bot.chat.client import TracksideBot
from trackside.bot.chat.commands import add_commands
from trackside.bot.chat.controls import Click
from trackside.bot.chat.features import planning
from trackside.bot.chat.slash import Slash
from trackside.bot.store.store import Store
from trackside.bot.tables import lobby, story, turns
from trackside.bot.tables.letters import Post
from trackside.bot.tables.mail import Fate
from trackside.bot.tables.seats import pause
from trackside.bot.tables.service import Tables
from trackside.bot.tables.table import Caller
from trackside.bot.tables.users.people import People

from trackside.renderer.trans_america import colours
from trackside.renderer.trans_america.landscape import land_mask, paint_landscape
from trackside.renderer.trans_america.layout import layout_of
from trackside.renderer.trans_america.terrain import draw_features

ANN, BOB = Caller(1, 10, 100, "ann"), Caller(1, 10, 101, "bob")


class Carrier:
    def __init__(self):
        self.posts = []

    async def deliver(self, envelope):
        if isinstance(envelope.letter, Post):
            self.posts.append(envelope.letter)
        return Fate.DELIVERED


@pytest.fixture
async def carrier():
    return Carrier()


@pytest.fixture
async def tables(tmp_path, catalog, carrier):
    tables = await Tables.open(tmp_path / "trackside.db", catalog, carrier, lambda: 1, 1)
    await tables.resume()
    yield tables
    await tables.close()


async def first_mover(tables):
    row = (await tables.find(ANN)).row
    return ANN if row.seats[row.waiting[0]].user_id == ANN.user_id else BOB


async def test_changes_by_channel_come_back_in_words(tables, carrier):
    await tables.open_table(ANN, tables.catalog.find("america"), {})
    await tables.change(BOB, lambda table: lobby.join(table, BOB))
    await tables.change(ANN, lambda table: turns.start(table, ANN, 1))
    mover = await first_mover(tables)

    change = turns.play(await tables.find(mover), mover, "hub E9")
    assert change.told == "`hub E9`"
    assert "placed a hub at E9" in change.letters[0].lines[0]
    await tables.change(mover, lambda _: change)
    assert (await tables.change(ANN, lambda t: pause.ask(t, ANN))).told == "The game is paused."
    await tables.settle()

    assert carrier.posts[0].lines[0].startswith("## Trans America: America")
    assert carrier.posts[1].task == "place your hub"
    table = await tables.find(ANN)
    log = await tables.store.log(table.row)
    assert story.lines(table, log) == [x for each in story.scenes(table, log) for x in each.lines]
    assert await People(tables).note(ANN, "Go west") == (1, "Go west")


async def test_every_action_answers(tables):
    actions = Actions(tables)
    seats, plans, watching, personal = (
        getattr(actions, part) for part in ("seats", "plans", "watching", "personal")
    )

    async def says(answer, words):
        assert words in (await answer).text

    await says(actions.new(ANN, "america", {}), "The lobby is open")
    await says(actions.join(BOB), "You have a seat")
    await says(actions.leave(BOB), "You have left")
    await says(actions.for_click(BOB, Click("join"))[0](), "You have a seat")
    await says(actions.add_computer(ANN, "easy"), "has a seat")
    await says(actions.remove_computer(ANN), "has left")
    await says(actions.start(ANN), "has begun")
    mover = await first_mover(tables)
    assert await actions.suggest(mover, "hub")
    assert await plans.suggest(mover, "")
    await says(actions.draft(mover, Click("play"), None), "hub")
    await says(actions.confirm(mover, Click("confirm", 1, 1, "hub E9")), "You played")
    await says(seats.undo(mover), "taken back")
    await says(actions.play(mover, "hub E9"), "You played")
    await says(actions.hand(ANN), "cities")
    await says(actions.board(ANN), "To move")
    await says(plans.plan(mover, "E9-E8"), "Your plan")
    await says(plans.cancel(mover, Click("unplan")), "no plan")
    await says(seats.pause(BOB), "I have asked")
    asker = (await tables.find(BOB)).find_seat(BOB.user_id)
    await says(seats.vote(ANN, Click("agree", text=f"pause.{asker}"), True), "is paused")
    await says(seats.resume(BOB), "goes on")
    assert len(await seats.seats(ANN)) == 2
    await says(seats.replace(BOB, "", None), "on offer")
    cat = replace(BOB, user_id=102, name="cat")
    await says(seats.accept(cat, Click("accept", text=f"offer.{asker}")), "The seat is yours")
    await says(watching.watch(BOB, "round", True), "after every round")
    await says(watching.unwatch(BOB.user_id, 1), "not watching")
    await says(watching.log(ANN), "took over from")
    await says(watching.replay(ANN, move=1), "move 1 of 1")
    await says(watching.stats(ANN, BOB.user_id), "No game")
    await says(personal.settings(ANN, "Berlin", "", True, "red"), "Europe/Berlin")
    await says(personal.vacation(ANN, 2), "Your clocks stand")
    await says(personal.games(ANN), "Your games")
    await says(personal.notes(ANN, "Go west"), "is saved")
    await says(personal.notes(ANN, ""), "no note")
    await says(personal.ask_to_forget(BOB), "Erase your id")
    await says(personal.clicks(BOB, Click(""))["forget"][0](), "You are forgotten")
    await says(actions.rules(ANN, "paris"), "Tramways")
    await says(actions.topic(Click("topic", text="tramways", picked="1")), "Tramways")
    await says(actions.maps("america"), "Maps")
    await says(seats.ask_to_resign(cat), "Leave the game")
    await says(actions.ask_to_end(ANN), "End this game")
    await says(actions.end(replace(BOB, manages_channel=True), 1), "is ended")
    await says(actions.rematch(replace(ANN, table_id=1)), "a seat in the rematch")


async def test_commands_can_be_added_to_any_tree(tables, catalog):
    whole, part = (
        app_commands.CommandTree(discord.Client(intents=discord.Intents.none())) for _ in range(2)
    )
    add_commands(whole, Actions(tables), catalog, None)
    planning.add_commands(Slash(part, None), planning.PlanActions(tables))

    assert {"new", "play", "plan", "forget-me"} < {each.name for each in whole.get_commands()}
    assert [each.name for each in part.get_commands()] == ["plan"]


async def test_the_client_opens_and_closes_its_own_tables(tmp_path, catalog):
    bot = TracksideBot(tmp_path / "trackside.db", catalog, shard_count=1)
    async with simcord.run(bot, settle_timeout=120) as env:
        guild = env.create_guild()
        channel, ann = guild.create_text_channel("table"), guild.add_member(env.create_user("ann"))
        await ann.slash(channel, "new")
        assert "Seats: 1 of" in channel.last_message.content
        assert (await bot.tables.store.table_in(channel.id)).lobby_message_id
    await bot.close_tables()
    again = await Store.open(tmp_path / "trackside.db")  # refused while the bot holds it
    assert await again.table_in(channel.id)
    await again.close()


def test_a_landscape_is_painted_whole_with_its_features(catalog):
    layout = layout_of(catalog.find("australia").board)
    land = land_mask(layout)

    picture = paint_landscape(layout, land, draw_features(layout, land))

    assert (picture.mode, picture.size) == ("RGB", layout.size)
    painted = {colour for _, colour in picture.getcolors(2**16)}
    assert {colours.SEA, colours.SHALLOWS, colours.LAND, colours.SAND, colours.HILLS} <= painted
