"""Solves a symmetric system of equations, compiled by numba. Import this late: it is slow to load.

numpy's solver uses several threads, which make it ten times slower at this size on a busy computer.
"""

import math

import numba
import numpy as np

from model.games.racetrack.solver.kernel_cache import cache_if_possible
from model.geometry.splines import FloatArray


def _solve(matrix: FloatArray, right_side: FloatArray) -> FloatArray:
    """Return x for which `matrix` times x is `right_side`. The matrix must be positive definite."""
    count = len(right_side)
    lower, result = matrix.copy(), right_side.copy()
    first = np.zeros(count, np.int64)  # each row's leading zeros stay zeros, and are passed over
    for row in range(count):
        while lower[row, first[row]] == 0:
            first[row] += 1
        for column in range(first[row], row + 1):
            start, rest = max(first[row], first[column]), lower[row, column]
            one, other = lower[row, start:column], lower[column, start:column]
            for n in range(len(one)):
                rest -= one[n] * other[n]
            if column < row:
                lower[row, column] = rest / lower[column, column]
                result[row] -= lower[row, column] * result[column]
            else:
                lower[row, row] = math.sqrt(max(rest, 1e-12))
                result[row] /= lower[row, row]
    for row in range(count - 1, -1, -1):
        result[row] /= lower[row, row]
        for column in range(first[row], row):
            result[column] -= lower[row, column] * result[row]
    return result


solve_symmetric = numba.njit(nogil=True, fastmath={"reassoc"})(_solve)
cache_if_possible(solve_symmetric)
