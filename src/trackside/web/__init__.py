"""The live board: a second front end on the tables, which a browser shows.

`links` and `access` say who may ask. `feed` and `stream` send the public view as server-sent
events, worded and drawn once for all pages. `api` and `steps` answer a page's requests, of which
only a step has a hand. `views` and `text` make the JSON; pictures travel inside it, so they have no
address to guard. `static/` is ES modules with no build step, checked by `make lint-page`.
"""
