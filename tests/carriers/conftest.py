import pytest

from benchmarks.carrier_stand_in import CARRIERS
from tests.sip.conftest import no_errors_logged, pytest_pyfunc_call

__all__ = ["no_errors_logged", "pytest_pyfunc_call"]


@pytest.fixture(params=CARRIERS.values(), ids=list(CARRIERS))
def carrier(request):
    return request.param
