"""A GIF of a usual game and of the longest, on every map. See docs/performance.md."""

import resource
import sys
from collections.abc import Iterator
from io import BytesIO
from time import process_time

from PIL import Image

from trackside.engine.arena import play_game
from trackside.games.catalog import Catalog
from trackside.games.game import Match
from trackside.games.gif import UPLOAD_LIMIT, make_gif, shots_of

SAMPLES = 20


def matches() -> Iterator[tuple[str, Match]]:
    for game_map in Catalog.load().maps:
        most = {each.name: each.numbers[-1] for each in game_map.game.options if each.numbers}
        yield "usual", game_map.match(4, {})
        yield "longest", game_map.match(game_map.info.max_players, most)


def main() -> None:
    print("| Map | Game | Moves | Frames | Width | MB | CPU s | A frame / a turn's picture |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    largest = 0
    for kind, match in matches():
        game = play_game(match.rules, ["easy"] * len(match.names), 1, 0, process_time)
        record = match.record(game.state, game.moves)
        began = process_time()
        gif = make_gif(match, record)
        seconds, largest = process_time() - began, max(largest, len(gif))

        shots = shots_of(match, record)
        sample = shots[:: len(shots) // SAMPLES][:SAMPLES]
        began = process_time()
        for shot in sample:
            match.presenter.picture(shot.view)
        picture = (process_time() - began) / SAMPLES

        image = Image.open(BytesIO(gif))
        print(
            f"| {match.map.info.name} | {kind} | {len(record.moves)} | {image.n_frames} "
            f"| {image.width} | {len(gif) / 1e6:.1f} | {seconds:.0f} "
            f"| {seconds / image.n_frames / picture:.1f} |",
            flush=True,
        )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB.")
    sys.exit(largest > UPLOAD_LIMIT)


if __name__ == "__main__":
    main()
