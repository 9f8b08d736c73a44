"""Tramways in pictures and words. `presenter.TramwaysPresenter` is the way in."""
