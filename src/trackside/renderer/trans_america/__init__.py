"""Trans America in pictures and words. `presenter.TransAmericaPresenter` is the way in."""
