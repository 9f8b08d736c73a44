"""Wrong uses that mypy must refuse. It fails on an ignore that is not needed."""

from trackside.bot.views import posts
from trackside.tables.model.codec import private_json, public_json, read_public
from trackside.tables.model.notices import HandNotice, Post, WatcherPost
from trackside.tables.model.table import Table


def leak(table: Table) -> None:
    rules, presenter = table.match.rules, table.match.presenter
    hand = private_json(rules, table.private_view(0))

    presenter.picture(table.state)  # type: ignore[arg-type]
    presenter.picture(table.private_view(0))  # type: ignore[arg-type]
    presenter.private_picture(table.state)  # type: ignore[arg-type]
    posts.hand(table, table.state)  # type: ignore[arg-type]
    rules.suggest(table.state)  # type: ignore[arg-type]
    public_json(rules, table.private_view(0))  # type: ignore[arg-type]
    private_json(rules, table.state)  # type: ignore[arg-type]
    read_public(rules, hand)  # type: ignore[arg-type]
    Post((), hand)  # type: ignore[arg-type]
    WatcherPost(1, (), hand)  # type: ignore[arg-type]
    Post((), table.row.snapshot)  # type: ignore[arg-type]
    HandNotice(1, table.row.snapshot or "")  # type: ignore[arg-type]
