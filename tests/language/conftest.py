import pytest

from offhook.learning.examples.invention import example_calls
from offhook.learning.rescoring.rescorer import fit_rescorer
from tests.support import domains
from tests.support.language import recorded_calls, small_domain


@pytest.fixture(scope="package")
def fitted():
    return fit_rescorer(small_domain(), recorded_calls(60), [])


@pytest.fixture(scope="package")
def flights():
    """Trained on nothing but its examples."""
    domain = domains.flights()
    return fit_rescorer(domain, [], example_calls(domain))
