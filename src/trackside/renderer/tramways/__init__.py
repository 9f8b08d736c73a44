"""The pictures and text of Tramways, served by `presenter.TramwaysPresenter`."""
