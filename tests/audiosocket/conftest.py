from tests.sip.conftest import no_errors_logged, pytest_pyfunc_call

__all__ = ["no_errors_logged", "pytest_pyfunc_call"]
