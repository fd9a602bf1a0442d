"""Which cases are run a second time, in Firefox or on a cluster. `make test-all` runs every one that can be.

Each entry is the start of a test's name, within tests/browser or tests/server. So a file stands for all of its tests.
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

ON_A_CLUSTER = (
    # Locks, order, faults and what the nodes share.
    "clubs/test_schedules.py",
    "contests/test_races.py",
    "core/test_scheduler.py",
    "fairplay/test_second_transaction.py",
    "live/",
    "moderation/test_closures.py",
    "moderation/test_holds_end.py",
    "modes/test_queue_outage.py",
    "net/test_limits.py",
    "net/test_looking.py",
    "net/test_shares.py",
    "rankings/test_boards.py",
    "store/",
    "test_crowds.py",
    "test_faults.py",
    "test_shares.py",
    "tournaments/test_restarts.py",
    # Enough more to send PostgreSQL every statement, and Redis every kind of event. A whole run names any that
    # they miss (see cluster_gaps.py).
    "accounts/test_leaving.py::test_a_banned_player_can_export_and_delete_and_do_nothing_else",
    "accounts/test_leaving.py::test_a_deleted_players_name_is_kept_for_a_time",
    "accounts/test_new_accounts.py::test_an_invitation_only_server",
    "clubs/test_going.py::test_a_stand_in_cannot_close_the_club_until_there_has_been_time_to_appeal",
    "clubs/test_going.py::test_a_weekly_to_which_one_player_comes_is_called_off",
    "clubs/test_going.py::test_one_who_leaves_is_out_of_what_is_coming_and_ranks_below_those_who_stay",
    "clubs/test_going.py::test_the_end_of_a_ban_gives_the_club_back",
    "clubs/test_membership.py::test_the_board_of_a_daily_has_only_members_and_only_they_see_it",
    "clubs/test_seasons.py::test_the_points_stay_when_members_are_deleted_banned_or_leave",
    "clubs/test_zones.py::test_a_club_whose_stored_zone_would_now_be_refused_can_still_be_changed",
    "deals/test_grades.py::test_a_daily_shows_its_grade_before_anyone_plays_and_can_be_played_if_nobody_did",
    "deals/test_grades.py::test_a_room_waits_for_its_grade_and_changes_line_with_it",
    "deals/test_grades.py::test_a_rooms_grade_and_its_kind_of_deal_replace_each_other",
    "deals/test_grades.py::test_a_tournament_has_deals_of_its_grade_laid_aside",
    "deals/test_pool.py::test_a_room_waits_unless_it_asked_for_any_deal",
    "deals/test_refill.py::test_a_run_on_the_graded_stocks_does_not_starve_the_plain_ones",
    "deals/test_refill.py::test_the_dailies_and_the_pool_of_an_earlier_release_are_graded_later",
    "fairplay/test_fair_play.py::test_a_rebuild_gives_the_same_boards_and_ratings",
    "lobby/test_offers.py::test_a_blocked_player_is_not_heard_and_does_not_learn_of_it",
    "lobby/test_offers.py::test_it_can_be_accepted_when_it_was_sent_again_from_a_room",
    "lobby/test_suggested_rivals.py::test_the_bots_level_follows_the_players_results",
    "lobby/test_view.py::test_it_counts_the_people_who_are_online_playing_and_waiting",
    "moderation/test_pairing.py::test_wins_over_the_same_fresh_account_stop_being_rated",
    "moderation/test_roles.py::test_no_lesser_role_gets_an_answer_or_changes_anything",
    "moderation/test_rulings.py::test_a_ban_for_a_time_says_why_and_runs_out",
    "moderation/test_rulings.py::test_a_strike_gives_the_victim_their_rating_back_and_the_news_waits_for_them",
    "moderation/test_rulings.py::test_every_action_is_logged_and_its_reversal_restores_what_was_there",
    "moderation/test_rulings.py::test_it_all_goes_with_an_export_and_a_deletion_but_others_reports",
    "modes/test_match_seats.py::test_the_room_is_kept_out_of_sight_and_comes_back_with_its_host",
    "modes/test_room_hosts.py::test_a_change_of_settings_takes_back_every_ready_and_sets_the_next_race",
    "modes/test_room_hosts.py::test_the_library_runs_a_room_and_its_bot_agrees_to_new_settings",
    "modes/test_room_life.py::test_a_challenge_has_the_terms_that_its_maker_chose",
    "net/test_access.py::test_an_audience_link_shows_its_tournament_alone",
    "net/test_access.py::test_its_people_and_those_with_its_code_find_an_unlisted_tournament",
    "profiles/test_counting.py::test_a_new_run_and_a_migrated_one",
    "profiles/test_counting.py::test_a_deal_that_is_graded_later",
    "profiles/test_stats.py::test_a_result_says_which_personal_bests",
    "profiles/test_stats.py::test_a_past_daily_is_unranked",
    "fairplay/test_holds.py::test_starved_judges",
    "profiles/test_stats.py::test_practice_is_private_and_kept_apart_from_contests",
    "rankings/test_ladder.py::test_house_bots_are_fixed_marks_that_may_be_raced_without_limit",
    "rankings/test_partial_recount.py::test_only_the_duels_since_are_replayed",
    "review/test_embargo.py::test_a_race_opens_when_its_last_player_has_finished",
    "tournaments/test_arena.py::test_a_large_arena_that_is_short_of_deals_shares_one_and_shows_its_seed_to_nobody",
    "tournaments/test_arena.py::test_one_who_walks_away_from_a_connected_screen_is_not_paired_again",
    "tournaments/test_having_played.py::test_a_stopped_round_is_nobodys_fault_and_nobodys_win",
    "tournaments/test_held_runs.py::test_a_match_with_no_organiser_replays_at_once_but_not_for_ever",
    "tournaments/test_held_runs.py::test_a_pause_gives_the_organiser_time_to_rule",
    "tournaments/test_held_runs.py::test_a_table_whose_winner_is_held_waits_and_follows_even_a_late_release",
    "tournaments/test_long_lists.py::test_runs_come_in_pages_that_miss_none",
    "tournaments/test_long_lists.py::test_so_do_the_listed_tournaments",
    "tournaments/test_results.py::test_the_audience_follows_the_live_race_and_sees_no_card",
    "tournaments/test_rulings.py::test_settings_change_between_rounds_and_a_pause_holds_the_timer",
    "tournaments/test_series.py::test_a_scheduled_and_timed_series_goes_on_without_its_organiser_and_through_a",
    "tournaments/test_series.py::test_games_alternate_worst_rounds_are_dropped_and_numbered_deals_stay_secret_until",
)


def chosen(metafunc, names):
    """Whether the test that is being collected is one of them."""
    name = metafunc.definition.nodeid.split("/", 2)[-1]
    return metafunc.config.getoption("full_matrix") or name.startswith(names)
