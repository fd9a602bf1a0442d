import pytest

from kabal_cli.storage.preferences import Preferences


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    with Preferences.edit() as preferences:
        preferences.autoplay = False
