"""The rules that a refusal can name."""

from enum import StrEnum


class Rule(StrEnum):
    UNREADABLE = "unreadable"
    AMBIGUOUS = "ambiguous"
    NO_SUCH_PLACE = "no-such-place"
    GAME_OVER = "game-over"
    NOT_YOUR_TURN = "not-your-turn"
    WRONG_PHASE = "wrong-phase"

    NOT_ON_OFFER = "not-on-offer"
    BID_TOO_LOW = "bid-too-low"
    BID_TAKEN = "bid-taken"
    CANNOT_AFFORD = "cannot-afford"

    NOT_IN_HAND = "not-in-hand"
    NOT_ON_CARD = "not-on-card"
    MISSING_ICON = "missing-icon"
    SPARE_ICON = "spare-icon"
    RAIL_POINTS = "rail-points"
    STRIPS = "strips"
    FORCED_DISCARD = "forced-discard"

    NO_WORKER = "no-worker"
    NO_TILES = "no-tiles"
    BAD_START = "bad-start"
    BAD_END = "bad-end"
    BROKEN_PATH = "broken-path"
    NO_TILE_THERE = "no-tile-there"
    BRIDGE_STRAIGHT = "bridge-straight"
    SIDE_TAKEN = "side-taken"
    DEAD_END = "dead-end"
    SECOND_LINK = "second-link"
    NO_ROUTE = "no-route"

    NOT_YOURS = "not-yours"
    ALREADY_BUILT = "already-built"
    NO_BUILDING = "no-building"
    SOLD_OUT = "sold-out"
    UPGRADED_ONCE = "upgraded-once"

    NO_PASSENGER = "no-passenger"
    NO_LINK = "no-link"
    VISITED_TWICE = "visited-twice"
    PASSES_DESTINATION = "passes-destination"
    DESTINATION_EFFECT = "destination-effect"
    NO_ROOM = "no-room"

    DEARER = "dearer"  # a planned action costs more than its player was shown
