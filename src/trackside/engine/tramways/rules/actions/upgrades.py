"""Upgrading a link, and upgrading a building."""

from dataclasses import replace

from trackside.engine.game import Seat
from trackside.engine.refusal import Refusal
from trackside.engine.tramways.model.board import Board
from trackside.engine.tramways.model.cards import PARCEL, UPGRADE_BUILDING, UPGRADE_LINK, Icon
from trackside.engine.tramways.model.moves import UpgradeBuilding, UpgradeLink
from trackside.engine.tramways.model.rule import Rule
from trackside.engine.tramways.model.state import Position, Trace
from trackside.engine.tramways.rules.need import Need, icons_naming
from trackside.engine.tramways.rules.working_position import WorkingPosition


def need_upgrade_link(board: Board, position: Position, seat: Seat, deed: UpgradeLink) -> Need:
    link = position.link_between(seat, deed.one, deed.other)
    between = f"between {board.title(deed.one)} and {board.title(deed.other)}"
    if link is None:
        why = f"You own no completed link {between}."
        raise Refusal(Rule.NOT_YOURS, why, "Name the two ends of one of your own.")
    if link.upgraded:
        why = f"Your link {between} is upgraded already."
        raise Refusal(Rule.UPGRADED_ONCE, why, "Choose another.")
    ends = {*icons_naming(position, seat, deed.one), *icons_naming(position, seat, deed.other)}
    return Need(((Icon(UPGRADE_LINK),), tuple(sorted(ends))))


def upgrade_link(turn: WorkingPosition, deed: UpgradeLink) -> None:
    links = list(turn.position.links)
    for number, link in enumerate(links):
        if link.owner == turn.seat and link.joins(deed.one, deed.other):
            links[number] = replace(link, upgraded=True)
            turn.leave(Trace(turn.seat, laid=link.path))
    turn.change(links=tuple(links))
    turn.give(turn.seat, hp=turn.board.numbers.upgrade_link_hp)
    turn.tallies.append("link_upgraded")


def need_upgrade_building(
    board: Board, position: Position, seat: Seat, deed: UpgradeBuilding
) -> Need:
    title = board.title(deed.site)
    if position.owners.get(deed.site) != seat:
        remedy = "Name a building on your own Parcel, or the two ends of your own link."
        raise Refusal(Rule.NOT_YOURS, f"{title} is not yours.", remedy)
    if deed.site not in position.buildings:
        raise Refusal(Rule.NO_BUILDING, f"{title} is empty.", "Construct a building there first.")
    if deed.site in position.upgraded:
        raise Refusal(Rule.UPGRADED_ONCE, f"{title} is upgraded already.", "Choose another.")
    return Need(((Icon(UPGRADE_BUILDING),), (Icon(PARCEL, int(deed.site)),)))


def upgrade_building(turn: WorkingPosition, deed: UpgradeBuilding) -> None:
    turn.change(upgraded=(*turn.position.upgraded, deed.site))
    turn.add_passengers(deed.site)
    turn.give(turn.seat, hp=turn.board.numbers.upgrade_building_hp)
    turn.leave(Trace(turn.seat, (deed.site,)))
    turn.tallies.append("building_upgraded")
