import pytest

from kabal_cli.text.parsing import read_time_of_day, read_weekday
from kabal_engine import Refusal


def test_a_club_from_the_command_line(shell):
    shell.serve()
    (club,) = shell.json("club", "create", "Åse & co", "--zone", "oslo", "--name", "olga")

    def olga(command, *arguments):
        return shell.run("club", command, club["code"], *arguments, "--name", "olga")

    link = olga("invite").stdout.split()[2]
    assert "Organisers: olga\nMembers: ada" in shell.run("club", "join", link, "--name", "ada").stdout
    assert (
        "Weekly 1. Evening: Fridays at 19:30, arena"
        in olga("add-weekly", "Evening", "Fri", "7.30pm", "--format", "arena").stdout
    )
    assert "Evening, " in shell.run("coming", "--club", club["code"]).stdout
    assert "(paused)" in olga("pause-weekly", "evening").stdout
    assert "only this club's organisers" in shell.run("club", "drop-weekly", link, "1", "--name", "ada").stderr.lower()
    for best in (8, 5):
        shown = olga("set-season", "Spring", "--first", "2030-01-01", "--last", "2030-06-30", "--best", best).stdout
    assert (shown.count("Season Spring"), "best 5" in shown) == (1, True)
    shell.run("club", "season", club["code"], "--csv", "spring.csv")
    assert (shell.folder / "spring.csv").read_text("utf-8-sig").startswith('"rank","name","points"')


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("19:00", "19:00"),
        ("9.05", "09:05"),
        ("19", "19:00"),
        ("1930", "19:30"),
        ("7 PM", "19:00"),
        ("12:15am", "00:15"),
    ],
)
def test_a_time_of_day(typed, time):
    assert read_time_of_day(typed) == time


@pytest.mark.parametrize("typed", ["24:00", "19:60", "13pm", "7:5", "evening", ""])
def test_what_is_no_time_of_day(typed):
    with pytest.raises(Refusal, match="not a time of day"):
        read_time_of_day(typed)


def test_a_weekday():
    assert [read_weekday(it) for it in ("Fridays", "THU.", "tues", "su")] == ["friday", "thursday", "tuesday", "sunday"]
    with pytest.raises(Refusal, match="not a day of the week"):
        read_weekday("t")
