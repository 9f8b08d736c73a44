"""The list of cogs, and the table in which `DiscordBot.handle_click` looks up every click."""

from collections.abc import Iterable

from trackside.bot.commands.admission import AdmissionCog
from trackside.bot.commands.answering import Manner
from trackside.bot.commands.cog import Cog, Route
from trackside.bot.commands.guides import GuidesCog
from trackside.bot.commands.learn import LearnCog
from trackside.bot.commands.lobby import LobbyCog
from trackside.bot.commands.personal import PersonalCog
from trackside.bot.commands.plans import PlansCog
from trackside.bot.commands.practice import PracticeCog
from trackside.bot.commands.relocate import RelocateCog
from trackside.bot.commands.requests import Request
from trackside.bot.commands.seats import SeatsCog
from trackside.bot.commands.server import ServerCog
from trackside.bot.commands.show import ShowCog
from trackside.bot.commands.stats import StatsCog
from trackside.bot.commands.table_list import TableListCog
from trackside.bot.commands.tournaments import TournamentsCog
from trackside.bot.commands.turns import TurnsCog
from trackside.bot.commands.votes import VotesCog
from trackside.bot.commands.watching import WatchingCog
from trackside.bot.views.controls import unknown_click
from trackside.bot.views.message import Message

COGS = (
    LobbyCog,
    AdmissionCog,
    PracticeCog,
    TurnsCog,
    PlansCog,
    VotesCog,
    SeatsCog,
    TournamentsCog,
    RelocateCog,
    WatchingCog,
    StatsCog,
    ShowCog,
    PersonalCog,
    ServerCog,
    TableListCog,
    GuidesCog,
    LearnCog,
)


async def _refuse(_: Request) -> Message:
    raise unknown_click()


UNKNOWN: Route = _refuse, Manner.PRIVATE


def routes_of(cogs: Iterable[Cog]) -> dict[str, Route]:
    return {action: route for cog in cogs for action, route in cog.routes()}
