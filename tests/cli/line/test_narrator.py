from kabal_cli.line.narrator import narrated
from tests.support.later_server import rename_values


async def test_it_tells_of_the_welcome_and_of_values_that_it_does_not_know(world, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    rename_values(monkeypatch, practice="puzzle", resigned="forfeited", easthaven="spider")
    async with narrated(world.url, "ada", as_json=False) as (client, _):
        await client.queue("easthaven")
        await client.leave()
        run = await client.practice("eight-off", 1)
        await client.resign(run)
        await client.result(run)
    said = capsys.readouterr().out.splitlines()
    assert said[:3] == ["Playing as ada.", "Waiting for a rival at spider…", "ada forfeited with 0 cards home."]
