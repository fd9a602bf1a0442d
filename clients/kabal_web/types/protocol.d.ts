// Generated from the protocol's schema by scripts/generate.py.
export interface BoardEntry {
  rank: number;
  player: string;
  name: string;
  run: string | null;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | (string & {}) | null;
  ms: number | null;
  moves: number | null;
  foundation: number | null;
  rating: number | null;
  provisional: boolean | null;
  streak: number | null;
}
export interface Code {
  id?: string | number | null;
  type: "code";
  purpose: "link" | "recovery" | (string & {});
  code: string;
  expires: number | null;
}
export interface ContestState {
  id?: string | number | null;
  type: "contest";
  contest: string | null;
  code: string | null;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | (string & {});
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
}
export interface CreateChallenge {
  id?: string | number | null;
  type: "create_challenge";
  game: string;
  deal?: number | "winnable" | "any" | null;
  undo?: "free" | "no-peek" | "off" | null;
  limit_ms?: number | null;
}
export interface CreateRoom {
  id?: string | number | null;
  type: "create_room";
  game: string;
  seats?: number;
  deal?: number | "winnable" | "any" | null;
  undo?: "free" | "no-peek" | "off";
  limit_ms?: number;
  grace_ms?: number;
  public?: boolean;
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
}
export interface DailyRuns {
  id?: string | number | null;
  type: "daily_runs";
  contest: string;
  game: string;
  date: string;
  seed: string;
  runs: Array<Finish>;
  after: string | null;
}
export interface DailyStatus {
  game: string;
  players: number;
  live: boolean;
  finish: Finish | null;
  rank: number | null;
  streak: number;
  best_streak: number;
  share: string | null;
  yesterday: DailyResult | null;
}
export interface DeleteAccount {
  id?: string | number | null;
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
export interface Entrant {
  id: string;
  name: string;
  bot: boolean;
  foundation: number;
  moves: number;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | (string & {}) | null;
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
export interface Export {
  id?: string | number | null;
  type: "export";
  profile: Profile;
  devices: Array<Device>;
  runs: Array<ExportedRun>;
  after: string | null;
}
export interface ExportedRun {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | (string & {});
  date: string | null;
  started: number;
  closed: boolean;
  rank: number | null;
  rating: RatingChange | null;
  code: string | null;
  board_rank: number | null;
  timed_moves: Array<[string, number]>;
}
export interface Finish {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
}
export interface Finished {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  id?: string | number | null;
  type: "finished";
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
export interface Games {
  id?: string | number | null;
  type: "games";
  games: Array<GameInfo>;
}
export interface GetCode {
  id?: string | number | null;
  type: "code";
  purpose: "link" | "recovery";
}
export interface GetContest {
  id?: string | number | null;
  type: "contest";
  contest: string;
  player?: string | null;
}
export interface GetDailies {
  id?: string | number | null;
  type: "dailies";
  player?: string | null;
}
export interface GetDailyRuns {
  id?: string | number | null;
  type: "daily_runs";
  game: string;
  date: string;
  after?: string | null;
}
export interface GetDevices {
  id?: string | number | null;
  type: "devices";
}
export interface GetExport {
  id?: string | number | null;
  type: "export";
  after?: string | null;
}
export interface GetGames {
  id?: string | number | null;
  type: "games";
}
export interface GetHint {
  id?: string | number | null;
  type: "hint";
  run: string;
}
export interface GetHistory {
  id?: string | number | null;
  type: "history";
  player?: string | null;
  after?: string | null;
  before?: string | null;
  untouched?: boolean;
  limit?: number;
}
export interface GetLeaderboard {
  id?: string | number | null;
  type: "leaderboard";
  game: string;
  board?: "fastest" | "week" | "daily" | "rating" | "streak";
  date?: string | null;
  around?: string | null;
  after?: string | null;
  before?: string | null;
  limit?: number;
}
export interface GetProfile {
  id?: string | number | null;
  type: "profile";
  player?: string | null;
}
export interface GetRaces {
  id?: string | number | null;
  type: "races";
}
export interface GetVersus {
  id?: string | number | null;
  type: "versus";
  player?: string | null;
  rival: string;
}
export interface Ghost {
  id: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | (string & {});
  ms: number;
  track: Array<[number, number]>;
}
export interface Hello {
  id?: string | number | null;
  type: "hello";
  protocol: number;
  name?: string | null;
  token?: string | null;
  code?: string | null;
  key?: string | null;
  bot?: boolean;
  control?: "take" | "if_free" | "none";
  after_session?: number | null;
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
  type: "history";
  player: Player;
  runs: Array<PastRun>;
  after: string | null;
  before: string | null;
}
export interface JoinChallenge {
  id?: string | number | null;
  type: "join_challenge";
  code: string;
}
export interface JoinRoom {
  id?: string | number | null;
  type: "join_room";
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
}
export interface Leave {
  id?: string | number | null;
  type: "leave";
  resign?: boolean;
}
export interface Limit {
  id?: string | number | null;
  type: "limit";
  contest: string;
  limit_ms: number;
}
export interface MakeMove {
  id?: string | number | null;
  type: "move";
  run: string;
  seq: number;
  move: string;
}
export interface Moved {
  id?: string | number | null;
  type: "moved";
  run: string;
  seq: number;
  shown: Array<string>;
}
export interface Ok {
  id?: string | number | null;
  type: "ok";
}
export interface OpenChallenge {
  code: string;
  game: string;
}
export interface PastRun {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | (string & {});
  date: string | null;
  started: number;
  closed: boolean;
  rank: number | null;
  rating: RatingChange | null;
  code: string | null;
  board_rank: number | null;
}
export interface Paused {
  id?: string | number | null;
  type: "paused";
  paused: boolean;
  message: string;
}
export interface Ping {
  id?: string | number | null;
  type: "ping";
}
export interface PlayDaily {
  id?: string | number | null;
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
export interface PlayerProgress {
  id: string;
  foundation: number;
  moves: number;
}
export interface Practice {
  id?: string | number | null;
  type: "practice";
  game: string;
  deal?: number | null;
  undo?: "free" | "no-peek" | "off";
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
  type: "queue";
  game: string;
}
export interface Queued {
  id?: string | number | null;
  type: "queued";
  game: string;
}
export interface RaceBot {
  id?: string | number | null;
  type: "race_bot";
  game: string;
  level?: "easy" | "medium" | "hard";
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
export interface Ready {
  id?: string | number | null;
  type: "ready";
  ready?: boolean;
}
export interface Rematch {
  id?: string | number | null;
  type: "rematch";
}
export interface Rename {
  id?: string | number | null;
  type: "rename";
  name: string;
}
export interface Renamed {
  id?: string | number | null;
  type: "renamed";
  player: Player;
}
export interface Resign {
  id?: string | number | null;
  type: "resign";
  run: string;
}
export interface Result {
  id?: string | number | null;
  type: "result";
  contest: string;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | (string & {});
  deal: number | null;
  seed: string | null;
  standings: Array<Standing>;
  date: string | null;
}
export interface Revoke {
  id?: string | number | null;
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
}
export interface RunState {
  id?: string | number | null;
  type: "run";
  run: string;
  contest: string;
  game: string;
  kind: "race" | "practice" | "daily" | "challenge" | (string & {});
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
  outcome: "won" | "resigned" | "timeout" | "abandoned" | (string & {}) | null;
  players: Array<Entrant>;
  rated: boolean;
  date: string | null;
  code: string | null;
  ghosts: Array<Ghost>;
}
export interface Seat {
  id: string;
  name: string;
  bot: boolean;
  ready: boolean;
  away: boolean;
  racing: boolean;
}
export interface Settings {
  undo: "free" | "no-peek" | "off" | (string & {});
  limit_ms: number;
  grace_ms: number;
}
export interface Standing {
  contest: string;
  run: string;
  player: string;
  name: string;
  bot: boolean;
  outcome: "won" | "resigned" | "timeout" | "abandoned" | (string & {});
  ms: number;
  moves: number;
  foundation: number;
  foundation_ms: number;
  status: "ok" | "held" | "struck" | (string & {});
  reason: string | null;
  rank: number;
  rating: RatingChange | null;
}
export interface Start {
  id?: string | number | null;
  type: "start";
}
export interface Sync {
  id?: string | number | null;
  type: "sync";
  run: string;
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
export interface Versus {
  id?: string | number | null;
  type: "versus";
  player: Player;
  rival: Player;
  games: Array<Tally>;
}
export interface Waiting {
  id?: string | number | null;
  type: "waiting";
  game: string;
  message: string;
  place: number | null;
}
export interface Watch {
  id?: string | number | null;
  type: "watch";
  code: string | null;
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
  challenges: Array<OpenChallenge>;
}
export interface Whereabouts {
  id?: string | number | null;
  type: "whereabouts";
  connected: boolean;
  playing: "race" | "practice" | "daily" | "challenge" | (string & {}) | null;
  room: string | null;
  queued: string | null;
}
export type Request = Hello | Practice | Queue | RaceBot | CreateRoom | JoinRoom | Ready | Start | Rematch | Leave | MakeMove | Resign | Sync | Ping | GetHint | PlayDaily | CreateChallenge | JoinChallenge | Watch | GetContest | GetGames | GetRaces | GetDailies | GetDailyRuns | GetLeaderboard | GetProfile | GetHistory | GetVersus | GetCode | GetDevices | Revoke | Rename | GetExport | DeleteAccount;
export type Message = Welcome | Whereabouts | Ok | Error | Paused | Queued | Waiting | Room | Countdown | RunState | Moved | Hint | Progress | Limit | Finished | Result | ContestState | Games | Races | Dailies | DailyRuns | Leaderboard | Profile | History | Versus | Code | Devices | Renamed | Export;
