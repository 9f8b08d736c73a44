"""Sentences that every game's narration uses: who won, and a player's own colour."""

from collections.abc import Sequence

from trackside.engine.game import Seat
from trackside.engine.words import listed
from trackside.renderer.players import Player, Players


def victory(cast: Players, winners: Sequence[Seat], score: str) -> str:
    verb = "wins" if len(winners) == 1 else "share the win"
    return f"## 🏆 {listed(str(cast[seat]) for seat in winners)} {verb} with {score}!"


def you_are(player: Player) -> str:
    return f"You are {player.livery.emoji} {player.livery.name.lower()}, marked {player.letter}."
