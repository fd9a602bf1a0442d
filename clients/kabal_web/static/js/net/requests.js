// How the client must treat each request. A test holds these lists to the server's own routes.

/** What does no harm if it is sent late. Every other request is a command, which happens when it is given or never. */
export const READS = `watch ping history account devices export tournament follow_tournament contest
  read_notices own_moderation moderation_queue run_review ruling_effect player_review find_players find_rooms
  find_groups moderation_log invitations club clubs club_daily season
  stats calendar placing review lobby follow_lobby stand_ins`.split(/\s+/);

/** What a connection may ask without having control of the player. */
export const ONLY_LOOKS = READS.concat(
  `code revoke rename sign_out delete_account be_listed list_challenge decline_duel
  create_tournament join_tournament leave_tournament sit_out direct appeal report block moderate
  create_club join_club leave_club manage_club add_weekly set_season`.split(/\s+/),
);
