"""The latest public boards, so that one is drawn once for the channel, its players and watchers."""

from threading import Condition

from cachetools import LRUCache, cached

from trackside.engine.game import AnyRules, PublicView
from trackside.renderer.presenter import AnyPresenter, Picture
from trackside.tables.model.codec import public_json

_MAX_BYTES = 2 * 2**20  # some 8 boards


@cached(
    LRUCache(_MAX_BYTES, lambda picture: len(picture.png)),
    lambda rules, presenter, view: (presenter, public_json(rules, view)),  # a view has no hash
    condition=Condition(),
)
def public_picture(rules: AnyRules, presenter: AnyPresenter, view: PublicView) -> Picture:
    """The public board's picture. Callers at the same time share one drawing."""
    return presenter.picture(view)
