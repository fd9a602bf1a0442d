// Every word and label that a player meets in this client, with what it means.

import { t, tc } from "../ui/language.js";

/** @typedef {[word: string, meaning: string]} Entry */

/** @returns {Entry[]} */
const atTheTable = () => [
  [tc("word", "Foundation"), t("One of the four piles that you must fill, each with one suit from ace to king.")],
  [tc("word", "Home"), t("On a foundation. The figure by the clock counts these cards, and 52 wins.")],
  [tc("word", "Column"), t("A pile in which you build down. Together the columns are the tableau.")],
  [
    tc("word", "Sequence"),
    t("The last cards of a column, when each is built on the one before. It moves as one move."),
  ],
  [tc("word", "Cell"), t("A place for any one card, in Eight Off. It is free while it is empty.")],
  [tc("word", "Stock"), t("Easthaven's face-down pack. Its number says how many cards are left to deal.")],
  [
    tc("word", "Deal"),
    t("One order of the pack. A numbered deal, such as #617, is the same everywhere. A secret one is new to everyone."),
  ],
  [tc("word", "Grade"), t("How hard a deal is: easy, medium or hard. Weaker bots win the easy ones most often.")],
  [
    tc("word", "Autoplay"),
    t("Sends a card home for you when nothing is left that could be built on it. Settings turns it off."),
  ],
  [tc("word", "Finish"), t("Plays the rest of the game, when moves to the foundations alone will win it.")],
  [tc("word", "Undo, restart"), t("Take back one move, or all of them. Each counts as a move, and the clock runs on.")],
  [
    tc("word", "No peeking"),
    t("An undo setting in which a move that showed a new card cannot be taken back. The others are free and off."),
  ],
  [tc("word", "Hint"), t("Marks a good move in blue, in practice. It sees only what you see.")],
  [
    tc("word", "Red and amber cards"),
    t("After a refused move, red marks the cards that could not go, and amber the reason."),
  ],
  [tc("word", "Dead end"), t("No move gets you further. The game goes on until you undo or resign, or time runs out.")],
  [tc("word", "Resign"), t("Ends your game. In a contest you are still ranked, by your cards home.")],
];

/** @returns {Entry[]} */
const waysToPlay = () => [
  [tc("word", "Practice"), t("A game on your own, with hints and no rank. It also works with no network.")],
  [tc("word", "Race, duel"), t("Everyone gets the same deal at the same moment. A duel is a race of two.")],
  [
    tc("word", "Quick match"),
    t("A duel against a rival whom the server finds for you. You can practise while you wait."),
  ],
  [tc("word", "Room"), t("Where friends meet to race, by a link or a code. The race starts when everyone is ready.")],
  [tc("word", "Host"), t("The player who runs a room. They change its settings, and can lock it or remove a player.")],
  [
    tc("word", "Lobby"),
    t("Shows who is online and waiting, and the rooms, challenges and races that are open to you."),
  ],
  [
    tc("word", "Away"),
    t("The player's connection has dropped. A race waits a minute for them, and their clock runs on."),
  ],
  [tc("word", "Time after a win"), t("How long the others have left once someone has won the race.")],
  [tc("word", "Rematch"), t("Another race against the same rivals, on a new deal.")],
  [tc("word", "Daily"), t("One deal a day for each game, with one try. Past dailies can be played unranked.")],
  [
    tc("word", "Challenge"),
    t("An invitation to race: to one player by name, or by a link to a deal that friends play within 48 hours."),
  ],
  [tc("word", "Ghost"), t("The recording of an earlier game, which you race as if it were live.")],
  [
    tc("word", "Bot"),
    t("A program that plays. It is always marked. The server's own house bots see only what you see."),
  ],
  [tc("word", "Watch"), t("Follow a race as a spectator. You see each player's progress, and no cards.")],
];

/** @returns {Entry[]} */
const results = () => [
  [tc("word", "Run"), t("One player's try at one deal. It ends as won, resigned, out of time or left.")],
  [
    tc("word", "Standings"),
    t(
      "Winners come first, by time and then by fewer moves. The rest rank by the most cards they had home, then by how soon.",
    ),
  ],
  [
    tc("word", "Rating"),
    t("A number for your strength in rated races. A question mark means that it rests on few games."),
  ],
  [
    tc("word", "Boards"),
    t("The leaderboards: the best players of each game, by one measure each. Numbered deals never count there."),
  ],
  [
    tc("word", "Streak"),
    t("The number of days in a row on which you have won the daily. In an arena it counts duels."),
  ],
  [tc("word", "Win rate"), t("The share of your finished games that you have won.")],
  [tc("word", "Head to head"), t("Your wins and losses in races against one player.")],
  [
    tc("word", "Unrated, unranked"),
    t("An unrated game moves no rating. An unranked one gets no place in the standings."),
  ],
  [
    tc("word", "Bad luck"),
    t("In a review of Easthaven: your move was sound by what you could see, but the hidden cards made it lose."),
  ],
  [tc("word", "The solver cannot tell"), t("Its search ran out before it found a win, or proved that there is none.")],
  [tc("word", "Gap"), t("In a review: how much sooner or later than your rival you had that many cards home.")],
  [tc("word", "Personal best"), t("Your best result so far in a game. Your profile lists them, with your win rate.")],
  [tc("word", "Replay"), t("A finished run, move by move, signed by the server.")],
  [tc("word", "Review"), t("Shows how long your game could still be won, the move that lost it, and a better one.")],
  [
    tc("word", "Winnable, certified"),
    t("The solver, a program that sees every card, has found a way to win the deal."),
  ],
  [
    tc("word", "Seed, commitment"),
    t(
      "A secret deal is made from a seed. You get its fingerprint, the commitment, before you play. Afterwards this page checks that they match.",
    ),
  ],
  [tc("word", "Under review"), t("A run that looks automated is held. It does not count until it has been checked.")],
  [tc("word", "Struck"), t("A run that a moderator or an organiser has ruled out. It counts for nothing.")],
  [
    tc("word", "Report, appeal"),
    t("You report a player to the moderators, and appeal against a decision about you. A notice tells you the answer."),
  ],
  [tc("word", "Block"), t("Keeps a player from meeting you in a quick match. They are not told.")],
  [tc("word", "Ban"), t("A moderator has shut a player out, for a time or for good.")],
  [tc("word", "Recovery code"), t("Brings your account back if you lose this browser. There is no password.")],
];

/** @returns {Entry[]} */
const events = () => [
  [tc("word", "Tournament"), t("Several races with one table of players. It is listed under Events.")],
  [
    tc("word", "Series"),
    t("Everyone races each round's deal. You score 2 points for each player below you, and 1 for each tie."),
  ],
  [
    tc("word", "Knockout"),
    t(
      "Players meet in pairs in a bracket, and the winner of each match goes through. A cup is a series and then a knockout.",
    ),
  ],
  [
    tc("word", "Seeding, bye"),
    t("Your place in a knockout's draw. The best places may get a bye, and skip the first round."),
  ],
  [
    tc("word", "Arena"),
    t("As many duels as you can play before time is up. A win gives 2 points, doubled after two wins in a row."),
  ],
  [
    tc("word", "Organiser"),
    t(
      "Directs a tournament. Each ruling, such as making a round void so that it scores nothing, goes in a public log.",
    ),
  ],
  [tc("word", "Best of"), t("A match goes to the first player to win more than half of so many duels.")],
  [tc("word", "Walkover"), t("A duel that you win because your rival did not turn up.")],
  [tc("word", "Dropped"), t("One of your worst rounds, which a series may leave out of your total.")],
  [tc("word", "Door"), t("Who may join a tournament: anyone, those whom the organiser admits, or nobody more.")],
  [tc("word", "Sit out"), t("Take a rest from a tournament. You score nothing until you come back.")],
  [tc("word", "Projector"), t("A tournament's page for a big screen.")],
  [tc("word", "Club"), t("A group of players. Its weekly is a tournament each week, and a season adds those up.")],
  [tc("word", "Moderator"), t("A player whom the server's operator has appointed to rule on runs and accounts.")],
];

/** @returns {[heading: string, entries: Entry[]][]} */
export const glossary = () => [
  [t("At the table"), atTheTable()],
  [t("Ways to play"), waysToPlay()],
  [t("Results and fair play"), results()],
  [t("Tournaments and clubs"), events()],
];
