"""HTTP paths that only a test has."""

from kabal_server import app


async def add_path(world, monkeypatch, path, handle, **options):
    """Starts the server again, since it reads its routes once."""
    add_features = app._add_features

    def with_path(node, *others):
        add_features(node, *others)
        node.router.path(path, **options)(handle)

    monkeypatch.setattr(app, "_add_features", with_path)
    await world.restart()
