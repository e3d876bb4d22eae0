import random
import warnings

import numpy as np
import pytest


@pytest.fixture(autouse=True)
def _globals_restored():
    """A host expects a process to itself, and some tests here run one in theirs."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    with warnings.catch_warnings():
        yield
    random.setstate(python_state)
    np.random.set_state(numpy_state)
