// What each game's lesson shows and says.

/** @import { DrawnTable } from "./drawn-table.js" */
import { t } from "../ui/language.js";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} text
 * @property {string} [move] What the player is to do. A step without one is only read.
 * @property {DrawnTable} [table] A step without one goes on from the step before.
 * @property {boolean} [unaided] The move is not pointed at until the player asks.
 * @property {boolean} [autoplay]
 */

/** @returns {Step[]} */
const easthaven = () => [
  {
    table: {
      columns: ["4D 9C | AH", "3S 6S | 8H", "QS 2H | 7S", "5C 8D | TD", "2S 9H | KD", "6D 4C | JC", "TS QC | 6C"],
      stock: "5H 3D JS 8C QH 2D 4S AC 9D KS 7H 3C JD 5S KH AD 8S TH 2C 6H QD 9S 4H KC 7D AS JH 7C 3H TC 5D",
    },
    title: t("Foundations"),
    text: t("You win by getting all 52 cards to the four foundations, from ace up to king. Tap the ace of hearts."),
    move: "AH-f",
  },
  {
    title: t("Building"),
    text: t(
      "That turned up a hidden card. In the columns you build down, in alternating colours. Drag the red eight onto the black nine.",
    ),
    move: "8H-1",
  },
  {
    title: t("Your turn"),
    text: t(
      "Find the card that goes on the eight of hearts. A tap makes a card's best move, and a drag puts it where you like.",
    ),
    move: "7S-1",
    unaided: true,
  },
  {
    title: t("Sequences"),
    text: t("Nine, eight and seven now form a sequence, which moves as one. Move it by its nine, onto the red ten."),
    move: "9C-4",
  },
  {
    title: t("Your turn"),
    text: t("A foundation takes its own suit in rising order. Which card can go there now?"),
    move: "2H-f",
    unaided: true,
  },
  {
    title: t("Empty columns"),
    text: t("The queen of spades is the last card of its column. Move it onto the red king."),
    move: "QS-5",
  },
  {
    title: t("Empty columns"),
    text: t("An empty column takes any card or sequence. Move the jack of clubs there, to turn up the card under it."),
    move: "JC-3",
  },
  {
    title: t("The stock"),
    text: t("When no useful move is left, tap the stock. It deals one card onto every column."),
    move: "deal",
  },
  {
    title: t("The stock"),
    text: t(
      "The new cards cover your sequences until you move them off. The stock lasts for five deals, and there is no redeal.",
    ),
  },
  {
    table: { columns: ["TC TH KS", "KH QS JH", "KC QD JC", "KD QC JD", "QH JS", "", ""], home: "9C TD 9H TS" },
    title: t("Autoplay"),
    text: t(
      "This is the end of a game. Cards that nothing needs to build on go home by themselves. Move the king off the tens, and watch.",
    ),
    move: "KS-6",
    autoplay: true,
  },
];

/** @type {(emptyColumn: Pick<Step, "text" | "move">) => Step[]} The two forms differ only in what an empty column takes. */
const eightOff = (emptyColumn) => [
  {
    table: {
      columns: [
        "4C QD 3H TS 8H AS",
        "KD 2C 9S 5D 3C 7H",
        "6S AD KC 4S 9H JC",
        "2H 7D QS 5C TD 8D",
        "JH 3S AC 9C 6D KH",
        "5S TH 2D QC 7S 4D",
        "8C KS 4H JD 2S 6C",
        "AH 9D 7C QH 3D JS",
      ],
      cells: "TC 6H 8S 5H",
    },
    title: t("Foundations"),
    text: t("You win by getting all 52 cards to the four foundations, from ace up to king. Tap the ace of spades."),
    move: "AS-f",
  },
  {
    title: t("Building"),
    text: t("In the columns you build down, in the same suit. Drag the seven of hearts onto the eight of hearts."),
    move: "7H-1",
  },
  {
    title: t("Cells"),
    text: t(
      "Each of the eight cells along the top holds any one card. Move the jack of clubs to a free cell, to uncover the nine.",
    ),
    move: "JC-c",
  },
  {
    title: t("Sequences"),
    text: t("Eight and seven form a sequence, which moves as one. Move it by its eight, onto the nine of hearts."),
    move: "8H-3",
  },
  {
    title: t("Your turn"),
    text: t(
      "Free a cell: one of their cards goes on your sequence. A tap makes a card's best move, and a drag puts it where you like.",
    ),
    move: "6H-3",
    unaided: true,
  },
  {
    title: t("Cells"),
    text: t(
      "You can move one card more than you have free cells. With four free, that is a sequence of five. So keep cells free.",
    ),
  },
  {
    table: {
      columns: ["JC KH QH", "KC QC", "KD QD JD", "TC TH TD TS QS", "KS", "", "", ""],
      cells: "JH JS",
      home: "9C 9D 9H 9S",
    },
    title: t("Empty columns"),
    ...emptyColumn,
  },
  {
    title: t("Autoplay"),
    text: t("Cards go home by themselves as soon as they can. Move the queen of spades onto its king, and watch."),
    move: "QS-5",
    autoplay: true,
  },
];

/** @returns {Map<string, Step[]>} By game. */
export const lessons = () =>
  new Map([
    ["easthaven", easthaven()],
    [
      "eight-off",
      eightOff({
        text: t(
          "This is the end of a game. An empty column takes only a king, or a sequence led by one. Move the king of hearts there.",
        ),
        move: "KH-6",
      }),
    ],
    [
      "eight-off-easy",
      eightOff({
        text: t(
          "This is the end of a game. In the easy form, an empty column takes any card or sequence. Move the jack of diamonds there.",
        ),
        move: "JD-6",
      }),
    ],
  ]);
