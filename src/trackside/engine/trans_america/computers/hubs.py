"""Choosing a hub."""

import numpy as np

from trackside.engine.trans_america.computers.grid import Numbers
from trackside.engine.trans_america.computers.outlook import Outlook
from trackside.engine.trans_america.computers.tune import T
from trackside.engine.trans_america.routes import Routes


def features(outlook: Outlook) -> Numbers:
    setup, view, trees, grid = outlook.setup, outlook.view, outlook.trees, outlook.grid
    table = Routes(setup.board, view.position.rails, view.seat).distances
    own = outlook.guesses.hands[0, view.seat]
    detours = (trees.table[-1] - trees.costs).astype(np.intp)
    K = outlook.futures
    # when the rivals' track first touches each junction
    lap = np.minimum(np.c_[outlook.first_laid, np.full(K, 99)][:, grid.exit_lines].min(axis=2), 10)
    sites = np.flatnonzero(detours[:, 0] <= 2)
    near = np.minimum(table[sites], 12).astype(np.int8)
    meet = (near[:, None] + 2 * lap.astype(np.int8)).min(axis=2).mean(axis=1)
    remote = (near[:, None] + (lap == 10) * np.int8(12)).min(axis=2).mean(axis=1)
    best = {2: [], 4: [], 6: []}
    for site in sites:
        ends = np.flatnonzero(table[site] <= 6)
        gain = (
            trees.costs[1:].astype(int) - trees.costs_once_joined(trees.rooted(site), ends)[:, 1:]
        ).mean(axis=1)
        for r in best:
            best[r].append(gain[table[site, ends] <= r].max())
    hubs = [setup.board.index[h] for h in view.position.hubs.values()]
    tohub = np.minimum(table[hubs][:, sites].min(axis=0), 8) if hubs else np.zeros(len(sites))
    return sites, np.c_[
        detours[sites, 0],
        detours[sites, 1:].mean(axis=1),
        np.isin(sites, own),
        meet,
        remote,
        best[2],
        best[4],
        best[6],
        table[own][:, sites].mean(axis=0),
        tohub,
    ]


def hub_values(outlook: Outlook) -> Numbers:
    sites, f = features(outlook)
    w = np.array(T.get("hw", [-0.3, -0.5, 0, -0.1, 0, 0, 0.5, 0, 0, 0]))
    v = f @ w
    if "explore" in T:
        v = T["explore"](v, f)
    values = np.full(len(outlook.grid.cells), -99.0)
    values[sites] = v
    return values
