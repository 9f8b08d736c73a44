"""The game of Tramways. Start at `game.Tramways`.

Each of these imports only those before it: `model`, `rules`, `advice`, `notation` and `computers`,
`menus`, `game`, `plans`. A move is an action and its payment. `rules.perform` carries it out on one
seat's view, so it is the preview too.
"""
