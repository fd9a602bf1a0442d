// Generated from the protocol's schema by scripts/generate.py.
export interface AcceptDuel {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "accept_duel";
  offer: string;
}
export interface Account {
  id: string;
  name: string;
  bot: boolean;
  created: number;
  online: boolean;
  moderator: boolean;
  name_locked: boolean;
  ban: Ban | null;
  deleted: boolean;
  former_name: string | null;
}
export interface AccountSummary {
  id?: string | number | null;
  type: "account";
  played: number;
  playing: boolean;
  clubs: Array<Involvement>;
  tournaments: Array<Involvement>;
  other_devices: number;
  has_recovery_code: boolean;
  listed: boolean;
}
export interface AddWeekly {
  id?: string | number | null;
  withdrawn?: boolean;
  game?: string | null;
  games?: Array<string> | null;
  rounds?: number | null;
  drop?: number | null;
  deals?: Array<number> | null;
  grade?: "easy" | "medium" | "hard" | "any" | null;
  best_of?: number | null;
  qualifiers?: number | null;
  duration_ms?: number | null;
  timed?: boolean | null;
  break_ms?: number | null;
  undo?: "free" | "no-peek" | "off" | null;
  limit_ms?: number | null;
  grace_ms?: number | null;
  starts?: number | null;
  door?: "open" | "approval" | "locked" | null;
  listed?: boolean | null;
  bots?: boolean | null;
  show_join_code?: boolean | null;
  type: "add_weekly";
  club: string;
  name: string;
  format?: "series" | "knockout" | "cup" | "arena";
  weekday: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday";
  time: string;
}
export interface Appeal {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "appeal";
  run: string;
  text?: string;
}
export interface Ban {
  until: number | null;
  reason: string | null;
}
export interface BeListed {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "be_listed";
  listed?: boolean;
}
export interface BeatenBest {
  measure: "time" | "moves" | "time_at_grade" | (string & {});
  previous: number;
}
export interface Best {
  contest: string;
  run: string;
  ms: number;
  moves: number;
  started: number;
}
export interface Block {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "block";
  player: string;
  blocked?: boolean;
}
export interface Blocks {
  id?: string | number | null;
  type: "blocks";
  blocked: Array<Player>;
}
export interface BoardEntry {
  rank: number;
  player: string;
  name: string;
  run: string | null;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {}) | null;
  ms: number | null;
  moves: number | null;
  foundation: number | null;
  rating: number | null;
  provisional: boolean | null;
  streak: number | null;
}
export interface BracketMatch {
  round: number;
  slot: number;
  wins: Array<number>;
  winner: string | null;
  bye: boolean;
  walkover: boolean;
  live: string | null;
  ties: number;
  by_seed: boolean;
  again: "tie" | "held" | "void" | (string & {}) | null;
  held: string | null;
  held_until: number | null;
  players: Array<Player | null>;
}
export interface Calendar {
  id?: string | number | null;
  type: "calendar";
  game: string;
  month: string;
  today: string;
  first_month: string;
  days: Array<CalendarDay>;
}
export interface CalendarDay {
  date: string;
  grade: "easy" | "medium" | "hard" | (string & {}) | null;
  closed: boolean;
  players: number;
  finish: Finish | null;
  rank: number | null;
  unranked: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {}) | null;
}
export interface Case {
  case: string;
  kind: "appeal" | "report" | (string & {});
  time: number;
  by: Player | null;
  player: Player;
  run: string | null;
  topic: "cheating" | "name" | "other" | (string & {}) | null;
  text: string;
  outcome: "upheld" | "rejected" | (string & {}) | null;
}
export interface CaseFiled {
  id?: string | number | null;
  type: "case_filed";
  case: Case;
  moderated: boolean;
}
export interface ChangeRoom {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "change_room";
  game?: string | null;
  seats?: number | null;
  deal?: number | "winnable" | "any" | null;
  undo?: "free" | "no-peek" | "off" | null;
  limit_ms?: number | null;
  grace_ms?: number | null;
  public?: boolean | null;
  grade?: "easy" | "medium" | "hard" | "any" | null;
}
export interface Choices {
  game: string | null;
  games: Array<string> | null;
  rounds: number | null;
  drop: number | null;
  deals: Array<number> | null;
  grade: "easy" | "medium" | "hard" | "any" | null;
  best_of: number | null;
  qualifiers: number | null;
  duration_ms: number | null;
  timed: boolean | null;
  break_ms: number | null;
  undo: "free" | "no-peek" | "off" | null;
  limit_ms: number | null;
  grace_ms: number | null;
  starts: number | null;
  door: "open" | "approval" | "locked" | null;
  listed: boolean | null;
  bots: boolean | null;
  show_join_code: boolean | null;
}
export interface Club {
  id?: string | number | null;
  type: "club";
  code: string;
  name: string;
  about: string;
  zone: string;
  closed: boolean;
  size: number;
  weeklies: Array<Weekly>;
  seasons: Array<SeasonTerms>;
  role: "organiser" | "member" | "left" | "removed" | (string & {}) | null;
  invited: boolean;
  members: Array<ClubMember> | null;
  invitation: string | null;
  removed: Array<Player> | null;
}
export interface ClubDaily {
  id?: string | number | null;
  type: "club_daily";
  code: string;
  game: string;
  date: string;
  entries: Array<BoardEntry>;
}
export interface ClubMember {
  id: string;
  name: string;
  bot: boolean;
  organiser: boolean;
}
export interface Clubs {
  id?: string | number | null;
  type: "clubs";
  clubs: Array<Membership>;
}
export interface Code {
  id?: string | number | null;
  type: "code";
  purpose: "link" | "recovery" | (string & {});
  code: string;
  expires: number | null;
}
export interface Coming {
  id?: string | number | null;
  type: "coming";
  events: Array<ComingEvent>;
  calendar_key: string | null;
}
export interface ComingEvent {
  uid: string;
  code: string | null;
  name: string;
  format: "series" | "knockout" | "cup" | "arena" | (string & {});
  games: Array<string>;
  state: "open" | "running" | "paused" | "finished" | (string & {}) | null;
  starts: number | null;
  length_ms: number;
  entrants: number;
}
export interface ContestState {
  id?: string | number | null;
  type: "contest";
  contest: string | null;
  code: string | null;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | "ghost" | (string & {});
  settings: Settings;
  elapsed_ms: number | null;
  entry_ends: number | null;
  players: Array<Entrant>;
  standings: Array<Standing>;
  closed: boolean;
  room_gone: boolean;
}
export interface Countdown {
  id?: string | number | null;
  type: "countdown";
  contest: string;
  game: string;
  starts_at: number;
  commitment: string | null;
  players: Array<Entrant>;
  tournament: string | null;
}
export interface CreateChallenge {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "create_challenge";
  game: string;
  deal?: number | "winnable" | "any" | null;
  undo?: "free" | "no-peek" | "off" | null;
  limit_ms?: number | null;
}
export interface CreateClub {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "create_club";
  name: string;
  about?: string;
  zone?: string;
}
export interface CreateRoom {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "create_room";
  game: string;
  seats?: number;
  deal?: number | "winnable" | "any" | null;
  undo?: "free" | "no-peek" | "off";
  limit_ms?: number;
  grace_ms?: number;
  public?: boolean;
  grade?: "easy" | "medium" | "hard" | null;
}
export interface CreateTournament {
  id?: string | number | null;
  withdrawn?: boolean;
  game?: string | null;
  games?: Array<string> | null;
  rounds?: number | null;
  drop?: number | null;
  deals?: Array<number> | null;
  grade?: "easy" | "medium" | "hard" | "any" | null;
  best_of?: number | null;
  qualifiers?: number | null;
  duration_ms?: number | null;
  timed?: boolean | null;
  break_ms?: number | null;
  undo?: "free" | "no-peek" | "off" | null;
  limit_ms?: number | null;
  grace_ms?: number | null;
  starts?: number | null;
  door?: "open" | "approval" | "locked" | null;
  listed?: boolean | null;
  bots?: boolean | null;
  show_join_code?: boolean | null;
  type: "create_tournament";
  name: string;
  format?: "series" | "knockout" | "cup" | "arena";
  club?: string | null;
}
export interface Dailies {
  id?: string | number | null;
  type: "dailies";
  date: string;
  next_in_ms: number;
  games: Array<DailyStatus>;
}
export interface DailyResult {
  date: string;
  players: number;
  finish: Finish;
  rank: number | null;
  share: string;
  share_phrase: Phrase | null;
}
export interface DailyRuns {
  id?: string | number | null;
  after: string | null;
  type: "daily_runs";
  contest: string;
  game: string;
  date: string;
  seed: string;
  runs: Array<Finish>;
}
export interface DailyStatus {
  game: string;
  players: number;
  grade: "easy" | "medium" | "hard" | (string & {}) | null;
  live: boolean;
  finish: Finish | null;
  rank: number | null;
  streak: number;
  best_streak: number;
  share: string | null;
  share_phrase: Phrase | null;
  yesterday: DailyResult | null;
}
export interface DeclineDuel {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "decline_duel";
  offer: string;
}
export interface DeleteAccount {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "delete_account";
  confirm: string;
}
export interface Device {
  device: string;
  created: number;
  current: boolean;
}
export interface Devices {
  id?: string | number | null;
  type: "devices";
  devices: Array<Device>;
  has_recovery_code: boolean | null;
}
export interface Direct {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "direct";
  code: string;
  action: "start_round" | "pause" | "resume" | "finish" | "set" | "notice" | "admit" | "remove" | "abort_round" | "void_round" | "replay_round" | "strike" | "restore" | "add_organiser" | "drop_organiser" | "hand_over" | "new_join_code";
  player?: string | null;
  round?: number | null;
  run?: string | null;
  reason?: string | null;
  text?: string | null;
  name?: string | null;
  settings?: Choices | null;
  confirm?: boolean;
}
export interface DisputedRun {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  only_free_cards: boolean;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  reason_phrase: Phrase | null;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | "ghost" | (string & {});
  started: number;
  may_appeal: boolean;
  signs: Array<Sign>;
  hold_ends: number | null;
}
export interface Duel {
  offer: string;
  game: string;
  challenger: Player;
  rival: Player;
  state: "open" | "accepted" | "declined" | "cancelled" | "expired" | (string & {});
  expires_in_ms: number;
  id?: string | number | null;
  type: "duel";
}
export interface DuelOffer {
  offer: string;
  game: string;
  challenger: Player;
  rival: Player;
  state: "open" | "accepted" | "declined" | "cancelled" | "expired" | (string & {});
  expires_in_ms: number;
}
export interface Entrant {
  id: string;
  name: string;
  bot: boolean;
  foundation: number;
  moves: number;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {}) | null;
  status: "ok" | "held" | "struck" | (string & {});
}
export interface Error {
  id?: string | number | null;
  type: "error";
  code: string;
  message: string;
  run?: string | null;
  seq?: number | null;
  key?: string | null;
  params?: Record<string, unknown> | null;
}
export interface Evidence {
  run: string;
  suspicion: number;
  signs: Array<Sign>;
  move_ms: Array<number>;
}
export interface Export {
  id?: string | number | null;
  after: string | null;
  type: "export";
  profile: Profile;
  devices: Array<Device>;
  runs: Array<ExportedRun>;
  clubs: Array<Membership>;
  moderation: OwnModeration | null;
  listed: boolean;
}
export interface ExportedRun {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  only_free_cards: boolean;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  reason_phrase: Phrase | null;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | "ghost" | (string & {});
  date: string | null;
  started: number;
  closed: boolean;
  rank: number | null;
  rating: RatingChange | null;
  code: string | null;
  board_rank: number | null;
  grade: "easy" | "medium" | "hard" | (string & {}) | null;
  timed_moves: Array<[string, number]>;
  evidence: Evidence | null;
}
export interface FeedItem {
  code: string;
  name: string;
  format: "series" | "knockout" | "cup" | "arena" | (string & {});
  games: Array<string>;
  state: "open" | "running" | "paused" | "finished" | (string & {});
  entrants: number;
  starts: number | null;
  finished: number | null;
  club: string | null;
  winners: Array<Player>;
  more_winners: number;
  rank: number | null;
  organiser: boolean;
  number: number;
}
export interface FindGroups {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "find_groups";
  kind?: "tournament" | "club";
  text?: string;
  closed?: boolean;
}
export interface FindPlayers {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "find_players";
  text?: string;
  banned?: boolean;
}
export interface FindRooms {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "find_rooms";
  text?: string;
}
export interface Finish {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  only_free_cards: boolean;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  reason_phrase: Phrase | null;
}
export interface Finished {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  only_free_cards: boolean;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  reason_phrase: Phrase | null;
  id?: string | number | null;
  type: "finished";
}
export interface FollowLobby {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "follow_lobby";
  follow?: boolean;
  named?: boolean;
}
export interface FollowTournament {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "follow_tournament";
  code: string | null;
}
export interface FoundGroups {
  id?: string | number | null;
  type: "found_groups";
  groups: Array<Group>;
  more: boolean;
}
export interface FoundPlayers {
  id?: string | number | null;
  type: "found_players";
  players: Array<Account>;
  more: boolean;
}
export interface FoundRooms {
  id?: string | number | null;
  type: "found_rooms";
  rooms: Array<LiveRoom>;
  more: boolean;
}
export interface GameInfo {
  id: string;
  title: string;
  columns: number;
  dealt: number;
  face_down: boolean;
  cells: number;
  takes: Record<string, Array<string>>;
  fills_empty: Array<string>;
  sequence_limit: "none" | "cells" | (string & {});
  rules: Array<string>;
  advice: Array<string>;
  rule_phrases: Array<Phrase>;
  advice_phrases: Array<Phrase>;
  aliases: Array<string>;
}
export interface GameRecord {
  game: string;
  played: number;
  won: number;
  lost: number;
  races: number;
  first_places: number;
  fastest_ms: number | null;
  rating: number | null;
  provisional: boolean;
  streak: number;
  best_streak: number;
}
export interface GameStats {
  game: string;
  contests: Totals;
  practice: Totals | null;
  ratings: Array<RatingPoint>;
}
export interface Games {
  id?: string | number | null;
  type: "games";
  games: Array<GameInfo>;
  invitation_only: boolean;
}
export interface GetAccount {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "account";
}
export interface GetCalendar {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "calendar";
  game: string;
  month?: string | null;
  player?: string | null;
}
export interface GetClub {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "club";
  code: string;
}
export interface GetClubDaily {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "club_daily";
  code: string;
  game: string;
  date?: string | null;
}
export interface GetClubs {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "clubs";
}
export interface GetCode {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "code";
  purpose: "link" | "recovery";
}
export interface GetComing {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "coming";
  club?: string | null;
  limit?: number;
}
export interface GetContest {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "contest";
  contest: string;
  player?: string | null;
  tournament?: string | null;
}
export interface GetDailies {
  id?: string | number | null;
  withdrawn?: boolean;
  player?: string | null;
  type: "dailies";
}
export interface GetDailyRuns {
  id?: string | number | null;
  withdrawn?: boolean;
  after?: string | null;
  type: "daily_runs";
  game: string;
  date: string;
}
export interface GetDevices {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "devices";
}
export interface GetExport {
  id?: string | number | null;
  withdrawn?: boolean;
  after?: string | null;
  type: "export";
}
export interface GetGames {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "games";
}
export interface GetHint {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "hint";
  run: string;
}
export interface GetHistory {
  id?: string | number | null;
  withdrawn?: boolean;
  after?: string | null;
  player?: string | null;
  type: "history";
  before?: string | null;
  practice?: boolean;
  untouched?: boolean;
  limit?: number;
}
export interface GetInvitations {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "invitations";
}
export interface GetLeaderboard {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "leaderboard";
  game: string;
  board?: "fastest" | "week" | "daily" | "rating" | "streak";
  date?: string | null;
  around?: string | null;
  after?: string | null;
  before?: string | null;
  limit?: number;
  bots?: boolean;
}
export interface GetLobby {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "lobby";
}
export interface GetModerationLog {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "moderation_log";
  before?: number | null;
}
export interface GetModerationQueue {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "moderation_queue";
  tournament?: string | null;
}
export interface GetOwnModeration {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "own_moderation";
}
export interface GetPlacing {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "placing";
  run: string;
}
export interface GetPlayerReview {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "player_review";
  player: string;
}
export interface GetProfile {
  id?: string | number | null;
  withdrawn?: boolean;
  player?: string | null;
  type: "profile";
}
export interface GetRaces {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "races";
}
export interface GetResults {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "results";
  after?: number;
  club?: string | null;
}
export interface GetReview {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "review";
  run?: string | null;
  game?: string | null;
  deal?: number | null;
  seed?: string | null;
  moves?: string | null;
}
export interface GetRulingEffect {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "ruling_effect";
  action: "release" | "strike" | "reverse";
  run?: string | null;
  number?: number | null;
  as_organiser?: boolean;
}
export interface GetRunReview {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "run_review";
  run: string;
}
export interface GetSeason {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "season";
  club: string;
  season?: string | null;
}
export interface GetStandIns {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "stand_ins";
  game: string;
}
export interface GetStats {
  id?: string | number | null;
  withdrawn?: boolean;
  player?: string | null;
  type: "stats";
}
export interface GetTournament {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "tournament";
  code: string;
  whole?: boolean;
}
export interface GetTournamentLive {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "tournament_live";
  code: string;
}
export interface GetTournamentLog {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "tournament_log";
  code: string;
  after?: number;
}
export interface GetTournamentRuns {
  id?: string | number | null;
  withdrawn?: boolean;
  after?: string | null;
  type: "tournament_runs";
  code: string;
  round?: number | null;
  player?: string | null;
}
export interface GetTournaments {
  id?: string | number | null;
  withdrawn?: boolean;
  after?: string | null;
  type: "tournaments";
  player?: string | null;
  club?: string | null;
  limit?: number;
  finished?: boolean;
}
export interface GetVersus {
  id?: string | number | null;
  withdrawn?: boolean;
  player?: string | null;
  type: "versus";
  rival: string;
}
export interface Ghost {
  id: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {});
  ms: number;
  track: Array<[number, number]>;
}
export interface GradeTotals {
  grade: "easy" | "medium" | "hard" | (string & {});
  played: number;
  won: number;
  fastest: Best | null;
}
export interface Group {
  kind: "tournament" | "club" | (string & {});
  code: string;
  name: string;
  organisers: Array<Player>;
  size: number;
  listed: boolean;
  ended: boolean;
  closed: boolean;
}
export interface HandOver {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "hand_over";
  player: string;
}
export interface Hello {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "hello";
  protocol: number;
  name?: string | null;
  token?: string | null;
  code?: string | null;
  key?: string | null;
  bot?: boolean;
  control?: "take" | "if_free" | "none" | "account";
  after_session?: number | null;
  invitation?: string | null;
  installation?: string | null;
}
export interface Hint {
  id?: string | number | null;
  type: "hint";
  run: string;
  seq: number;
  verdict: "won" | "unwinnable" | "unknown" | (string & {});
  moves: Array<string>;
}
export interface History {
  id?: string | number | null;
  after: string | null;
  type: "history";
  player: Player;
  runs: Array<PastRun>;
  before: string | null;
}
export interface Invitation {
  code: string;
  note: string | null;
  uses: number;
  used: number;
  expires: number;
}
export interface Invitations {
  id?: string | number | null;
  type: "invitations";
  invitation_only: boolean;
  invitations: Array<Invitation>;
}
export interface Involvement {
  name: string;
  organiser: boolean;
  other_organisers: number;
  others: number;
}
export interface JoinChallenge {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "join_challenge";
  code: string;
}
export interface JoinClub {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "join_club";
  code: string;
}
export interface JoinRoom {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "join_room";
  code: string;
}
export interface JoinTournament {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "join_tournament";
  code: string;
}
export interface Leaderboard {
  id?: string | number | null;
  type: "leaderboard";
  game: string;
  board: "fastest" | "week" | "daily" | "rating" | "streak" | (string & {});
  date: string | null;
  total: number;
  entries: Array<BoardEntry>;
  before: string | null;
  after: string | null;
  marks: Record<string, number>;
}
export interface Leave {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "leave";
  resign?: boolean;
}
export interface LeaveClub {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "leave_club";
  code: string;
}
export interface LeaveTournament {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "leave_tournament";
  code: string;
}
export interface Limit {
  id?: string | number | null;
  type: "limit";
  contest: string;
  limit_ms: number;
}
export interface ListChallenge {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "list_challenge";
  code: string;
  listed?: boolean;
}
export interface ListedChallenge {
  code: string;
  game: string;
  maker: Player;
  players: number;
}
export interface ListedRoom {
  code: string;
  game: string;
  host: Player;
  seats: number;
  taken: number;
}
export interface LiveRace {
  contest: string;
  round: number;
  game: string;
  elapsed_ms: number;
  limit_ms: number;
  entrants: number;
  ended: number;
  players: Array<Entrant>;
}
export interface LiveRoom {
  code: string;
  game: string;
  racing: boolean;
  players: Array<Player>;
}
export interface Lobby {
  id?: string | number | null;
  type: "lobby";
  online: number;
  playing: number;
  waiting: Record<string, number>;
  players: Array<Player>;
  rooms: Array<ListedRoom>;
  challenges: Array<ListedChallenge>;
  tournament: TournamentBrief | null;
  race: PublicRace | null;
}
export interface LockRoom {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "lock_room";
  locked?: boolean;
}
export interface LogLine {
  key: string;
  params: Record<string, unknown>;
  number: number;
  time: number;
  action: "release" | "strike" | "ban" | "unban" | "rename" | "unlock_name" | "dismiss" | "invite" | "uninvite" | "close" | "reopen" | "reverse" | "grant" | "ungrant" | "bar" | "unbar" | "ban_ended" | "hold_ended" | "held_late" | (string & {});
  by: Player | null;
  player: Player | null;
  run: string | null;
  reason: string | null;
  summary: string;
  reverses: number | null;
  reversible: boolean;
}
export interface MakeMove {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "move";
  run: string;
  seq: number;
  move: string;
}
export interface ManageClub {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "manage_club";
  code: string;
  action: "set" | "new_invitation" | "end_invitation" | "remove" | "readmit" | "add_organiser" | "drop_organiser" | "pause_weekly" | "resume_weekly" | "drop_weekly" | "drop_season" | "close";
  player?: string | null;
  weekly?: string | null;
  season?: string | null;
  name?: string | null;
  about?: string | null;
  zone?: string | null;
}
export interface Membership {
  code: string;
  name: string;
  role: "organiser" | "member" | "left" | "removed" | (string & {});
  joined: number;
}
export interface Moderate {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "moderate";
  action: "release" | "strike" | "ban" | "unban" | "rename" | "unlock_name" | "dismiss" | "invite" | "uninvite" | "close" | "reopen" | "reverse";
  reason: string;
  run?: string | null;
  player?: string | null;
  name?: string | null;
  case?: string | null;
  code?: string | null;
  number?: number | null;
  duration_ms?: number | null;
  uses?: number;
  confirm?: boolean;
}
export interface Moderated {
  id?: string | number | null;
  type: "moderated";
  line: LogLine | null;
  invitation: Invitation | null;
  table: TableEffect | null;
}
export interface ModerationLog {
  id?: string | number | null;
  type: "moderation_log";
  lines: Array<LogLine>;
  before: number | null;
}
export interface ModerationQueue {
  id?: string | number | null;
  type: "moderation_queue";
  items: Array<QueueItem>;
  more: boolean;
}
export interface Moved {
  id?: string | number | null;
  type: "moved";
  run: string;
  seq: number;
  shown: Array<string>;
}
export interface Notices {
  id?: string | number | null;
  type: "notices";
  notices: Array<PlayerNotice>;
}
export interface Odds {
  cause: "choice" | "luck" | "unclear" | (string & {});
  unseen: number;
  shuffles: number;
  played: number;
  better: number;
  steps: number;
}
export interface OfferDuel {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "offer_duel";
  player: string;
  game: string;
}
export interface OfferMatch {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "offer_match";
  best_of?: number;
}
export interface Ok {
  id?: string | number | null;
  type: "ok";
}
export interface OpenChallenge {
  code: string;
  game: string;
}
export interface OwnModeration {
  moderator: boolean;
  moderated: boolean;
  name_locked: boolean;
  runs: Array<DisputedRun>;
  cases: Array<Case>;
  blocked: Array<Player>;
  notices: Array<PlayerNotice>;
  decisions: Array<LogLine>;
}
export interface OwnModerationState {
  moderator: boolean;
  moderated: boolean;
  name_locked: boolean;
  runs: Array<DisputedRun>;
  cases: Array<Case>;
  blocked: Array<Player>;
  notices: Array<PlayerNotice>;
  decisions: Array<LogLine>;
  id?: string | number | null;
  type: "own_moderation";
}
export interface OwnPart {
  organiser: boolean;
  status: "entered" | "pending" | "invited" | "withdrawn" | "removed" | (string & {}) | null;
  row: TableRow | null;
  waiting_for: "answer" | "approval" | "start" | "organiser" | "break" | "round" | "rival" | "pairing" | "deal" | "resume" | "return" | "ruling" | (string & {}) | null;
  next_at: number | null;
  rival: Player | null;
  situation: Situation;
}
export interface OwnRace {
  contest: string;
  playing: boolean;
  counts: boolean;
  struck: Array<string>;
  occasion: Phrase | null;
  verdict: Phrase | null;
}
export interface PastRun {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  only_free_cards: boolean;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  reason_phrase: Phrase | null;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | "ghost" | (string & {});
  date: string | null;
  started: number;
  closed: boolean;
  rank: number | null;
  rating: RatingChange | null;
  code: string | null;
  board_rank: number | null;
  grade: "easy" | "medium" | "hard" | (string & {}) | null;
}
export interface PastWin {
  run: string;
  player: Player;
  ms: number;
}
export interface Paused {
  key: string;
  params: Record<string, unknown>;
  message: string;
  id?: string | number | null;
  type: "paused";
  paused: boolean;
}
export interface Phrase {
  key: string;
  params: Record<string, unknown>;
  message: string;
}
export interface Ping {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "ping";
}
export interface Place {
  among: "contest" | "daily" | "past_daily" | "week" | "fastest" | "own" | (string & {});
  rank: number;
  of: number;
}
export interface Placing {
  id?: string | number | null;
  type: "placing";
  run: string;
  game: string;
  grade: "easy" | "medium" | "hard" | (string & {}) | null;
  practice: boolean;
  date: string | null;
  first_win: boolean;
  bests: Array<BeatenBest>;
  fastest_ms: number | null;
  places: Array<Place>;
}
export interface PlayDaily {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "daily";
  game: string;
  date?: string | null;
}
export interface PlayedMove {
  move: string;
  shown: Array<string>;
}
export interface Player {
  id: string;
  name: string;
  bot: boolean;
}
export interface PlayerNotice {
  key: string;
  params: Record<string, unknown>;
  message: string;
  number: number;
  kind: "released" | "struck" | "held" | "held_for_moderators" | "held_for_organisers" | "appeal_rejected" | "report_upheld" | "report_rejected" | "rating_returned" | "duel_counts" | "renamed" | "name_unlocked" | "made_moderator" | "no_longer_moderator" | "tournament_closed" | "tournament_reopened" | "club_closed" | "club_reopened" | (string & {});
  time: number;
  read: boolean;
}
export interface PlayerProgress {
  id: string;
  foundation: number;
  moves: number;
}
export interface PlayerReview {
  id?: string | number | null;
  type: "player_review";
  account: Account;
  room: string | null;
  runs: Array<RunSummary>;
  cases: Array<Case>;
  log: Array<LogLine>;
  may_moderate: boolean;
}
export interface Practice {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "practice";
  game: string;
  deal?: number | null;
  undo?: "free" | "no-peek" | "off";
  grade?: "easy" | "medium" | "hard" | null;
}
export interface Profile {
  id?: string | number | null;
  type: "profile";
  player: Player;
  created: number;
  games: Array<GameRecord>;
}
export interface Progress {
  id?: string | number | null;
  type: "progress";
  contest: string;
  players: Array<PlayerProgress>;
}
export interface PublicRace {
  code: string;
  game: string;
  elapsed_ms: number;
  players: Array<Entrant>;
}
export interface Queue {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "queue";
  game: string;
}
export interface QueueItem {
  player: Player;
  run: RunSummary | null;
  suspicion: number;
  cases: Array<Case>;
  waiting: number;
}
export interface Queued {
  id?: string | number | null;
  type: "queued";
  game: string;
}
export interface RaceBot {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "race_bot";
  game: string;
  level?: "easy" | "medium" | "hard";
}
export interface RaceGhost {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "race_ghost";
  game: string;
  run?: string | null;
}
export interface Races {
  id?: string | number | null;
  type: "races";
  races: Array<PublicRace>;
}
export interface RatingChange {
  before: number;
  after: number;
  provisional: boolean;
}
export interface RatingPoint {
  time: number;
  rating: number;
  provisional: boolean;
}
export interface ReadNotices {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "read_notices";
  numbers: Array<number>;
}
export interface ReadmitPlayer {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "readmit_player";
  player: string;
}
export interface Ready {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "ready";
  ready?: boolean;
  revision?: number | null;
}
export interface Rematch {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "rematch";
  revision?: number | null;
}
export interface RemovePlayer {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "remove_player";
  player: string;
}
export interface Rename {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "rename";
  name: string;
}
export interface Renamed {
  id?: string | number | null;
  type: "renamed";
  player: Player;
}
export interface Report {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "report";
  player: string;
  topic?: "cheating" | "name" | "other";
  run?: string | null;
  text?: string;
}
export interface Resign {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "resign";
  run: string;
}
export interface Result {
  id?: string | number | null;
  type: "result";
  contest: string;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | "ghost" | (string & {});
  deal: number | null;
  seed: string | null;
  standings: Array<Standing>;
  tournament: string | null;
  date: string | null;
}
export interface Results {
  id?: string | number | null;
  type: "results";
  results: Array<FeedItem>;
  after: number;
}
export interface Review {
  id?: string | number | null;
  type: "review";
  status: "waiting" | "ready" | (string & {});
  ahead: number;
  stretches: Array<Stretch>;
  turns: Array<TurningPoint>;
  finish: Array<string>;
  shorter: Array<string>;
  ghosts: Array<Ghost>;
}
export interface Revoke {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "revoke";
  device?: string | null;
}
export interface Room {
  id?: string | number | null;
  type: "room";
  code: string;
  kind: "private" | "quick" | "bot" | (string & {});
  game: string;
  seats: number;
  deal: number | null;
  winnable: boolean;
  settings: Settings;
  host: string | null;
  contest: string | null;
  players: Array<Seat>;
  racing: boolean;
  public: boolean;
  locked: boolean;
  deal_named: boolean;
  revision: number;
  removed: Array<Player>;
  grade: "easy" | "medium" | "hard" | (string & {}) | null;
}
export interface Round {
  round: number;
  game: string;
  contest: string;
  status: "live" | "closed" | "void" | "to_replay" | (string & {});
}
export interface Ruling {
  key: string;
  params: Record<string, unknown>;
  number: number;
  time: number;
  action: "start_round" | "pause" | "resume" | "finish" | "set" | "notice" | "admit" | "remove" | "abort_round" | "void_round" | "replay_round" | "strike" | "restore" | "add_organiser" | "drop_organiser" | "hand_over" | "new_join_code" | (string & {});
  by: Player | null;
  player: Player | null;
  round: number | null;
  run: string | null;
  reason: string | null;
  changed: Array<string>;
  text: string;
}
export interface RulingEffect {
  id?: string | number | null;
  type: "ruling_effect";
  table: TableEffect | null;
}
export interface RunReview {
  id?: string | number | null;
  type: "run_review";
  run: RunSummary;
  closed: boolean;
  move_ms: Array<number>;
  evidence: Evidence | null;
  cases: Array<Case>;
  log: Array<LogLine>;
  tournament: string | null;
  counts_in_tournament: boolean | null;
  may_moderate: boolean;
  may_direct: boolean;
  hold_ends: number | null;
}
export interface RunState {
  id?: string | number | null;
  type: "run";
  run: string;
  contest: string;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | "ghost" | (string & {});
  deal: number | null;
  commitment: string | null;
  winnable: boolean;
  settings: Settings;
  seq: number;
  table: TableView;
  opening: TableView;
  moves: Array<PlayedMove>;
  elapsed_ms: number;
  limit_ms: number;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {}) | null;
  players: Array<Entrant>;
  tournament: string | null;
  rated: boolean;
  date: string | null;
  code: string | null;
  ghosts: Array<Ghost>;
  grade: "easy" | "medium" | "hard" | (string & {}) | null;
}
export interface RunSummary {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  only_free_cards: boolean;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  reason_phrase: Phrase | null;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | "ghost" | (string & {});
  started: number;
}
export interface Season {
  id?: string | number | null;
  type: "season";
  club: string;
  club_name: string;
  terms: SeasonTerms;
  events: Array<SeasonEvent>;
  players: number;
  standings: Array<SeasonRow>;
}
export interface SeasonEvent {
  code: string;
  name: string;
  date: string;
}
export interface SeasonRow {
  rank: number;
  player: string;
  name: string;
  bot: boolean;
  points: number;
  scores: Array<number | null>;
  dropped: Array<number>;
  left: boolean;
}
export interface SeasonTerms {
  id: string;
  name: string;
  first: string;
  last: string;
  best: number;
}
export interface Seat {
  id: string;
  name: string;
  bot: boolean;
  ready: boolean;
  away: boolean;
  racing: boolean;
}
export interface SetSeason {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "set_season";
  club: string;
  season?: string | null;
  name: string;
  first: string;
  last: string;
  best: number;
}
export interface Settings {
  undo: "free" | "no-peek" | "off" | (string & {});
  limit_ms: number;
  grace_ms: number;
}
export interface Sign {
  kind: "pace" | "burst" | "solver" | "bot" | "evenness" | "first_move" | "undos" | "hidden_cards" | "earlier_attempt" | "unexamined" | (string & {});
  strength: "none" | "weak" | "strong" | (string & {});
  sentence: string;
  key: string;
  params: Record<string, number | number | string>;
  moves: [number, number] | null;
}
export interface SignOut {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "sign_out";
}
export interface SitOut {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "sit_out";
  code: string;
  out?: boolean;
}
export interface Situation {
  headline: Phrase;
  at: number | null;
  detail: Phrase | null;
  news: Array<Phrase>;
  score: Phrase | null;
  place: TablePlace | null;
  race: OwnRace | null;
}
export interface StandIns {
  id?: string | number | null;
  type: "stand_ins";
  game: string;
  bot: "easy" | "medium" | "hard" | (string & {}) | null;
  ghost: PastWin | null;
}
export interface Standing {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  only_free_cards: boolean;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  reason_phrase: Phrase | null;
  rank: number;
  rating: RatingChange | null;
}
export interface Start {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "start";
  play?: boolean;
}
export interface Stats {
  id?: string | number | null;
  type: "stats";
  player: Player;
  games: Array<GameStats>;
}
export interface Stretch {
  first: number;
  last: number;
  verdict: "winnable" | "lost" | "unknown" | (string & {});
}
export interface Sync {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "sync";
  run: string;
}
export interface TableEffect {
  key: string;
  params: Record<string, unknown>;
  tournament: string;
  name: string;
  effect: "follows" | "already" | "void" | "organiser" | "stands" | (string & {});
  undoes: Array<UndoneMatch>;
  dethrones: Array<string>;
  text: string;
}
export interface TablePlace {
  rank: number;
  entrants: number;
  points: number | null;
}
export interface TableRow {
  rank: number | null;
  player: string;
  name: string;
  bot: boolean;
  points: number;
  wins: number;
  win_ms: number;
  scores: Array<number | null>;
  dropped: Array<number>;
  streak: number;
  cards: number;
  cut: "cards" | "lot" | (string & {}) | null;
  status: "entered" | "pending" | "invited" | "withdrawn" | "removed" | (string & {});
  sitting_out: boolean;
  away: boolean;
}
export interface TableView {
  columns: Array<Array<string | null>>;
  cells: Array<string | null>;
  foundations: Record<string, number>;
  stock: number;
}
export interface Tally {
  game: string;
  wins: number;
  draws: number;
  losses: number;
}
export interface Totals {
  played: number;
  won: number;
  fastest: Best | null;
  fewest_moves: Best | null;
  grades: Array<GradeTotals>;
}
export interface Tournament {
  id?: string | number | null;
  type: "tournament";
  code: string;
  name: string;
  state: "open" | "running" | "paused" | "finished" | (string & {});
  version: number;
  settings: TournamentSettings;
  club: string | null;
  organisers: Array<Player>;
  round: number;
  rounds: Array<Round>;
  racing: boolean;
  next_at: number | null;
  ends_at: number | null;
  held_until: number | null;
  entrants: number;
  standings: Array<TableRow>;
  bracket: Array<BracketMatch>;
  rulings: Array<Ruling>;
  log_length: number;
  winning_run: string | null;
  shown_join_code: string | null;
  situation: Situation;
  join_code: string | null;
  deals: Array<number> | null;
  pending: Array<Player> | null;
  removed: Array<Player> | null;
  you: OwnPart | null;
}
export interface TournamentBrief {
  code: string;
  name: string;
  format: "series" | "knockout" | "cup" | "arena" | (string & {});
  games: Array<string>;
  state: "open" | "running" | "paused" | "finished" | (string & {});
  entrants: number;
  starts: number | null;
  finished: number | null;
  club: string | null;
  winners: Array<Player>;
  more_winners: number;
  rank: number | null;
  organiser: boolean;
}
export interface TournamentLive {
  id?: string | number | null;
  type: "tournament_live";
  code: string;
  races: Array<LiveRace>;
  more: number;
}
export interface TournamentLog {
  id?: string | number | null;
  type: "tournament_log";
  code: string;
  entries: Array<Record<string, unknown>>;
  rulings: Array<Ruling>;
  after: number | null;
}
export interface TournamentRun {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | "stopped" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  only_free_cards: boolean;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  reason_phrase: Phrase | null;
  rank: number;
  rating: RatingChange | null;
  round: number;
  counts: boolean;
  closed: boolean;
}
export interface TournamentRuns {
  id?: string | number | null;
  type: "tournament_runs";
  code: string;
  runs: Array<TournamentRun>;
  after: string | null;
}
export interface TournamentSettings {
  format: "series" | "knockout" | "cup" | "arena" | (string & {});
  games: Array<string>;
  rounds: number;
  drop: number;
  best_of: number;
  qualifiers: number;
  duration_ms: number;
  timed: boolean;
  break_ms: number;
  undo: "free" | "no-peek" | "off" | (string & {});
  limit_ms: number;
  grace_ms: number;
  numbered: boolean;
  grade: "easy" | "medium" | "hard" | (string & {}) | null;
  starts: number | null;
  door: "open" | "approval" | "locked" | (string & {});
  listed: boolean;
  bots: boolean;
  show_join_code: boolean;
}
export interface Tournaments {
  id?: string | number | null;
  after: string | null;
  type: "tournaments";
  tournaments: Array<TournamentBrief>;
}
export interface TurningPoint {
  move: number;
  taken_back: boolean;
  better: Array<string>;
  odds: Odds | null;
}
export interface UndoneMatch {
  round: number;
  slot: number;
  players: Array<string | null>;
  wins: Array<number>;
  winner: string | null;
  live: boolean;
}
export interface Versus {
  id?: string | number | null;
  type: "versus";
  player: Player;
  rival: Player;
  games: Array<Tally>;
}
export interface Waiting {
  key: string;
  params: Record<string, unknown>;
  message: string;
  id?: string | number | null;
  type: "waiting";
  game: string;
  place: number | null;
}
export interface Watch {
  id?: string | number | null;
  withdrawn?: boolean;
  type: "watch";
  code: string | null;
}
export interface Weekly {
  id: string;
  name: string;
  weekday: "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" | (string & {});
  time: string;
  settings: TournamentSettings;
  paused: boolean;
}
export interface Welcome {
  id?: string | number | null;
  type: "welcome";
  player: Player;
  token: string;
  now: number;
  run: string | null;
  room: string | null;
  control: boolean;
  session: number;
  last_run: string | null;
  removed_from: string | null;
  challenges: Array<OpenChallenge>;
  tournaments: Array<string>;
  duels: Array<DuelOffer>;
}
export interface Whereabouts {
  id?: string | number | null;
  type: "whereabouts";
  connected: boolean;
  playing: "race" | "practice" | "daily" | "challenge" | "ghost" | (string & {}) | null;
  room: string | null;
  queued: string | null;
  game: string | null;
}
export type Request = Hello | Practice | Queue | RaceBot | CreateRoom | JoinRoom | Ready | Start | Rematch | Leave | RemovePlayer | ReadmitPlayer | LockRoom | HandOver | ChangeRoom | MakeMove | Resign | Sync | Ping | GetHint | PlayDaily | CreateChallenge | JoinChallenge | FollowLobby | BeListed | ListChallenge | OfferDuel | AcceptDuel | DeclineDuel | GetStandIns | RaceGhost | Watch | GetContest | GetGames | GetRaces | GetLobby | GetDailies | GetDailyRuns | GetLeaderboard | GetProfile | GetHistory | GetVersus | GetReview | GetStats | GetCalendar | GetTournament | GetTournaments | GetTournamentLive | GetTournamentRuns | GetTournamentLog | GetResults | GetClub | GetSeason | GetComing | GetCode | GetDevices | Revoke | Rename | GetPlacing | GetAccount | GetExport | SignOut | DeleteAccount | CreateTournament | JoinTournament | LeaveTournament | SitOut | OfferMatch | Direct | FollowTournament | CreateClub | JoinClub | LeaveClub | ManageClub | AddWeekly | SetSeason | GetClubs | GetClubDaily | Appeal | Report | Block | ReadNotices | GetOwnModeration | GetModerationQueue | GetRunReview | GetRulingEffect | FindPlayers | GetPlayerReview | FindRooms | FindGroups | GetModerationLog | GetInvitations | Moderate;
export type Message = Welcome | Whereabouts | Ok | Error | Paused | Queued | Waiting | Room | Countdown | RunState | Moved | Hint | Progress | Limit | Finished | Result | ContestState | Games | Races | Lobby | Duel | StandIns | Dailies | DailyRuns | Leaderboard | Profile | History | Versus | Review | Code | Devices | AccountSummary | Renamed | Export | Stats | Calendar | Placing | Tournament | Tournaments | TournamentLive | TournamentRuns | TournamentLog | Results | Club | Clubs | ClubDaily | Season | Coming | Notices | CaseFiled | Blocks | OwnModerationState | ModerationQueue | RunReview | RulingEffect | FoundPlayers | PlayerReview | FoundRooms | FoundGroups | ModerationLog | Invitations | Moderated;
