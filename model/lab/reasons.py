"""Tests whether the games bear out a reason for a seat's advantage."""

import math

import numpy as np

from model.lab.estimates import Sample, estimate_from_sample

_MIN_EXPLAINED = 0.5  # of the seat's wins above an even share
_MIN_Z = 3  # standard errors by which the edge must go with winning


def share_without_edge(edge: Sample, won: Sample) -> float | None:
    """Return the share of games that one of two seats would win without an edge that it has.

    `edge` is how much more of something than its opponent the seat had in each game, and `won` is
    NaN for a draw. The share comes from a logistic curve through both. It is None if the edge is no
    reason: the seat does not have it, it does not go with winning, or it explains too little.
    """
    known = ~np.isnan(edge + won)
    edge, won = edge[known], won[known]
    if not estimate_from_sample("mean", edge, 0.01).low > 0:
        return None
    table, weights = np.column_stack([np.ones(len(edge)), edge]), np.zeros(2)
    ridge = 0.1 * np.eye(2)  # keeps the curve finite if the edge always wins
    for _ in range(25):  # Newton's method
        chances = 1 / (1 + np.exp(-(table @ weights).clip(-30, 30)))
        curvature = (table.T * chances * (1 - chances)) @ table + ridge
        weights += np.linalg.solve(curvature, table.T @ (won - chances) - ridge @ weights)
    share, error = 1 / (1 + math.exp(-weights[0])), math.sqrt(np.linalg.inv(curvature)[1, 1])
    explains = share - 0.5 <= (1 - _MIN_EXPLAINED) * (won.mean() - 0.5)
    return share if explains and weights[1] > _MIN_Z * error else None
