"""Which cases are run a second time, in Firefox or on a cluster. `make test-all` runs every one that can be.

Each entry is the start of a test's name, from its folder on. A file's name stands for all of its tests.
"""

# Firefox runs the same scripts as Chromium, so it is asked only about what a browser does in a way of its own.
IN_FIREFOX = (
    # Layout, and every page once.
    "test_pages.py",
    "test_past_daily.py",
    "test_lists.py::test_a_long_board_on_a_phone",
    "test_table.py::test_a_long_column_can_be_read",
    "test_table.py::test_every_button_beside_the_first_table",
    "test_review.py::test_it_shows_the_losing_move",
    "test_profile.py::test_a_profile_shows_a_visitor",
    # The pointer, keys, focus, history and dialogs.
    "test_slips.py",
    "test_playing.py::test_piles_are_buttons",
    "test_table.py::test_cards_that_lie_abreast",
    "test_table.py::test_keys_can_be_rebound",
    "test_table.py::test_arrows_go_from_pile_to_pile",
    # Storage, cookies and other tabs.
    "test_account.py::test_the_sign_in_outlives_script_storage",
    "test_account.py::test_signing_out_forgets_the_game",
    "test_offline.py::test_two_tabs",
    "test_whereabouts.py::test_a_race_outlives_reloads",
    "test_whereabouts.py::test_moves_made_offline_outlive_the_tab",
    "test_whereabouts.py::test_turning_to_the_second_tab",
    # Sockets that fail, an upgrade, and checking a seed.
    "test_playing.py::test_a_browser_races_a_terminal",
    "test_cut_off.py::test_a_resignation_that_did_not_arrive",
    "test_installed.py::test_an_upgrade_waits",
    "test_playing.py::test_a_false_seed",
)


def chosen(metafunc, names):
    """Whether the test that is being collected is one of them."""
    name = metafunc.definition.nodeid.split("/", 2)[-1]
    return metafunc.config.getoption("full_matrix") or name.startswith(names)
