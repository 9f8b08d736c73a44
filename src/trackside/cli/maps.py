"""`trackside maps`: lists, shows and checks maps."""

from pathlib import Path
from typing import Annotated

import typer

from trackside.cli.common import (
    AsJson,
    Edition,
    PngPath,
    find_map,
    load_catalog,
    print_json,
    print_warnings,
    write_file,
)
from trackside.engine.refusal import about
from trackside.games.catalog import Catalog
from trackside.maps.files import encoding_warnings

app = typer.Typer(help="List, show and check maps.", no_args_is_help=True)


@app.command("list")
def list_maps(as_json: AsJson = False) -> None:
    """List the maps, with those in TRACKSIDE_MAPS."""
    maps = load_catalog().maps
    if as_json:
        print_json(
            [
                {
                    "id": each.info.id,
                    "game": each.game.id,
                    "name": each.info.name,
                    "min_players": each.info.min_players,
                    "max_players": each.info.max_players,
                    "about": each.info.about,
                }
                for each in maps
            ]
        )
        return
    width = max(len(each.info.id) for each in maps)
    for each in maps:
        print(f"{each.info.id:{width}}  {each.game.title}, {each.info.seats}. {each.info.about}")


@app.command()
def show(
    map_id: Annotated[str, typer.Argument(metavar="ID")],
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="The table size; else 6, or the nearest allowed."),
    ] = None,
    png: PngPath = None,
    as_json: AsJson = False,
    edition: Edition = None,
) -> None:
    """Show a map as it is for a number of players."""
    game_map = find_map(map_id, edition)
    game, info = game_map.game, game_map.info
    players = game_map.usual_players if players is None else players
    info.check_players(players)
    if png:
        write_file(png, game_map.picture(players).png)
    if as_json:
        print_json(game.board_as_json(game_map.board, players))
    else:
        print(f"{info.name}: {game.title}, {info.seats}. {info.about}")
        print(game.board_as_text(game_map.board, players))


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A map file.")], png: PngPath = None) -> None:
    """Check a map file, and name each fault and its place."""
    shipped = Catalog.load()
    print_warnings(file, encoding_warnings(file))
    with about(file):
        game_map = shipped.read(file)
    info = game_map.info
    edition = f", in edition {info.edition}" * (info.edition > 1)
    print(f"{file}: `{info.id}` is a sound {game_map.game.title} map for {info.seats}{edition}.")
    print_warnings(file, game_map.warnings())
    if any(each.info.id == info.id for each in shipped.maps):
        print("A shipped map has that id. Give yours another before it goes in TRACKSIDE_MAPS.")
    if png:
        write_file(png, game_map.picture().png)
