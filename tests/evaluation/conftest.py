import pytest

import xgkit as xk


@pytest.fixture(scope="session")
def league():
    """Return the synthetic league's matches. Do not change them in place."""
    return xk.demo_data().matches
