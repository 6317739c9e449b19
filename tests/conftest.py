import json
import os
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from pyclust.oracle import case, generation

# On a slow machine any command may run long enough to show its progress on standard error.
os.environ["PYCLUST_PROGRESS"] = "0"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=80,
    suppress_health_check=[HealthCheck.too_slow],
)
# For a long hunt: pytest --hypothesis-profile=hunt
settings.register_profile("hunt", settings.get_profile("seeded"), max_examples=2000)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cases_are_vetted_once():
    """Many tests ask the oracle for the same cases, and vetting them is most of its time."""
    vet = case.is_well_defined
    by_text = cache(lambda text: vet(json.loads(text)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(generation, "is_well_defined", lambda given: by_text(json.dumps(given)))
        yield
