import os
from gettext import NullTranslations
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from kkgames import words
from tests.words.pseudo_language import pseudo_catalogue

settings.register_profile(
    "kkgames",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("kkgames")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of public maps and number sequences, which the project may not ship."""
    folder = os.environ.get("KKGAMES_REFERENCE_DATA")
    if not folder:
        pytest.skip("KKGAMES_REFERENCE_DATA does not name a folder of public reference data")
    return Path(folder)


@pytest.fixture
def pseudo_language():
    """For one test, whatever comes through a template is said ⟦in brackets⟧."""
    words.use_catalogue(pseudo_catalogue())
    yield
    words.use_catalogue(NullTranslations())
