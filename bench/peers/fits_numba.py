"""The same fits, with the likelihood compiled by Numba."""

import numba
import pandas as pd

from common import Work
from fits import fitting, loss

PEER = "SciPy with Numba"
compiled = numba.njit(loss)


def prepare(_name: str, n: int) -> Work:
    return fitting(n, compiled, pd.Series.to_numpy)
