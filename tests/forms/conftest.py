from tests.sweeps.conftest import world  # noqa: F401 - a fixture
