"""The pictures and text of Trans America, served by `presenter.TransAmericaPresenter`."""
