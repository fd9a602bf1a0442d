// Short puzzles from each game's advice. A test proves each solution, and that each tempting move loses the game.

/** @import { DrawnTable } from "./drawn-table.js" */
/** @import { Goal } from "./goals.js" */
import { t } from "../ui/language.js";

/**
 * @typedef {object} Exercise
 * @property {string} id
 * @property {number} advice Which piece of its game's advice it shows, from 0.
 * @property {string} title
 * @property {string} task
 * @property {DrawnTable} table `scripts/exercises` chooses the cards that play no part.
 * @property {Goal} goal
 * @property {string[]} solution The player has as many moves as it has.
 * @property {string} tempting A first move.
 * @property {string} regret Why the tempting move is worse.
 * @property {string} moral
 */

/** @returns {Exercise[]} */
const easthaven = () => [
  {
    id: "before-dealing",
    advice: 0,
    title: t("Before you deal"),
    task: t("The stock can wait. Turn up two cards."),
    table: {
      columns: [
        "KS 4D | 8H",
        "9H | 7H 7C 9S",
        "KC QS | JC",
        "6C JH 5S 9C QD",
        "8C QH 7D 5D KH",
        "7S KD 8S 6D",
        "QC TS 8D 6H",
      ],
      home: "3C 3D 4H 4S",
      stock: "9D TH JS 4C 6S TC JD 5H TD 5C",
    },
    goal: { hidden: 3 },
    solution: ["8H-2", "JC-4"],
    tempting: "deal",
    regret: t("The deal covered the eight and the jack, and the cards that they could have gone on."),
    moral: t("A deal covers every column, so make the useful moves first."),
  },
  {
    id: "order",
    advice: 0,
    title: t("The right order"),
    task: t("Two red nines want one black ten. Turn up two cards."),
    table: {
      columns: [
        "QH | TC 6C 9D",
        "QD 9C 9S QS JH TS",
        "TD 8H | 9H",
        "5H KH JS 6S 7D 7H",
        "7S 4S KD 8C JD",
        "8S 8D 7C 6D KS",
        "QC 5S 6H 5D KC",
      ],
      home: "4C 4D 4H 3S",
      stock: "5C JC TH",
    },
    goal: { hidden: 1 },
    solution: ["9D-2", "6C-4", "9H-1", "TC-5"],
    tempting: "9H-2",
    regret: t("Now the nine of diamonds has nowhere to go, so the other black ten stays buried."),
    moral: t("The nine of diamonds went first, and uncovered a ten for the other nine."),
  },
  {
    id: "deepest",
    advice: 1,
    title: t("Which eight?"),
    task: t("Both black eights fit on the nine. Turn up a card where it helps most."),
    table: {
      columns: [
        "JD | 8S",
        "QC TD TS JC 9H",
        "8D 7D TH KD",
        "6D TC | 8C",
        "JH 7H 5S QH",
        "4S 6H 9C 7C 6C",
        "6S QS 8H KH",
      ],
      home: "4C 4D 4H 3S",
      stock: "5C JS 9D KC 5D KS QD 9S 5H 7S",
    },
    goal: { deepest: 1 },
    solution: ["8C-2"],
    tempting: "8S-2",
    regret: t("The nine is taken, and the column that hides two cards is still shut."),
    moral: t("Start with the column that hides the most: it takes the longest to open."),
  },
  {
    id: "king",
    advice: 2,
    title: t("Shift the king"),
    task: t("There is one empty column. Get the six of diamonds home."),
    table: {
      columns: [
        "8S TH 6D 5D KS",
        "9D 8D | 9C",
        "QD QS QH 7D TC JS",
        "",
        "5C KC JD QC 9H 7C",
        "6C 9S 6H 5S TD JC",
        "8H 6S 8C JH KD 7S",
      ],
      home: "4C 4D 5H 4S",
      stock: "KH TS 7H",
    },
    goal: { home: "6D" },
    solution: ["KS-4", "5D-f", "6D-f"],
    tempting: "9C-4",
    regret: t("That turned up a card, but it took the only place that the king could go."),
    moral: t("A king moves only to an empty column. Shift one that buries cards you need."),
  },
  {
    id: "empty-column",
    advice: 3,
    title: t("Make room"),
    task: t("It is late, and the stock is gone. Get the six of hearts home."),
    table: {
      columns: [
        "JH JS JC 6H KD",
        "8S",
        "6D 9C 9S 6C TS 9D",
        "JD | 8C",
        "TD QC KC 7S KH QH",
        "6S TC 7H 8H 9H QD",
        "7D KS QS 8D 7C TH",
      ],
      home: "5C 5D 5H 5S",
    },
    goal: { home: "6H" },
    solution: ["8S-3", "KD-2", "6H-f"],
    tempting: "8C-3",
    regret: t("That turned up a card, but the other eight would have emptied a column for the king."),
    moral: t("Late in the game no deal refills an empty column, and it can be worth more than a new card."),
  },
  {
    id: "last-deal",
    advice: 4,
    title: t("The last deal"),
    task: t("One deal is left. First make every column a single sequence."),
    table: {
      columns: [
        "QH JS TH",
        "QS JH TS",
        "QD JC TD",
        "KD QC JD TC 9D 8C 7D 6C",
        "5D 9S 8H 7S 6H",
        "5H 9H 8S 7H 6S",
        "5S 5C 9C 8D 7C 6D",
      ],
      home: "4C 4D 4H 4S",
      stock: "KS KH KC",
    },
    goal: { tidy: true },
    solution: ["9S-1", "9H-2", "9C-3", "5C-f"],
    tempting: "deal",
    regret: t("The last three cards covered the tens that your nines needed."),
    moral: t("With one sequence in each column, the last deal has little left to block."),
  },
  {
    id: "hold-back",
    advice: 5,
    title: t("Not so fast"),
    task: t("The six of clubs could go home. Turn up a card."),
    table: {
      columns: [
        "9D 7H QS TC 6C",
        "4S 9H | 5D 9S",
        "6H KH JC 7S TH",
        "9C 5S 7C 5H KS",
        "TS 4D 8D JH QC",
        "JD KD TD 6S KC",
        "QH QD JS 8H 8C",
      ],
      home: "5C 3D 4H 3S",
      stock: "7D 8S 6D",
    },
    goal: { hidden: 1 },
    solution: ["9S-3", "5D-1"],
    tempting: "6C-f",
    regret: t("The five of diamonds needed that six to build on."),
    moral: t("In Easthaven, keep a card in play while a lower one may still need it."),
  },
];

/** @returns {Exercise[]} */
const eightOff = () => [
  {
    id: "aces",
    advice: 0,
    title: t("Aces, then twos"),
    task: t("You have two free cells. Get a two home."),
    table: {
      columns: [
        "TC QH JS AS 9D JC",
        "QC AH 6D 8H KC 8D",
        "7S 3H 7C KH",
        "JD TD 4H 9S",
        "TH KS QD 5H",
        "4S JH 7H 9C",
        "8S 5S 8C QS",
        "7D 6H 6S",
      ],
      cells: "2S KD 3S 2H TS 9H",
      home: "6C 5D",
    },
    goal: { home: "2S" },
    solution: ["JC-c", "9D-c", "AS-f", "2S-f"],
    tempting: "8D-c",
    regret: t("The ace of hearts lies too deep, and now too few cells are left to reach the ace of spades."),
    moral: t("Dig for the nearest ace. Its two followed it home, and gave you a cell back."),
  },
  {
    id: "cells",
    advice: 1,
    title: t("The last cell"),
    task: t("One cell is free. Get an ace home."),
    table: {
      columns: [
        "7S 3H AH KD 9C 8C",
        "JH 2H TD TC",
        "7C 2S AS QD JS",
        "8D 7D QH 9H",
        "KS 3S 9D 5S",
        "TH 8H QS KH",
        "KC JD 8S",
        "4S JC 4H",
      ],
      cells: "6S 6H 9S 7H TS QC 5H",
      home: "6C 6D",
    },
    goal: { home: "AH" },
    solution: ["9C-2", "KD-c", "AH-f"],
    tempting: "JS-c",
    regret: t("With no free cell you can move only one card at a time, so the nine and eight are stuck."),
    moral: t("Move sequences while the cells are free, and fill a cell last."),
  },
  {
    id: "no-king",
    advice: 2,
    title: t("A column or a cell?"),
    task: t("You could empty a column. Get an ace home."),
    table: {
      columns: [
        "9D",
        "3H 8H KC TH AH JS",
        "AS 7C 7D 5H 9H",
        "QS 4S 8D JC 5S",
        "9S 6S TD 2H QC",
        "KH TC 8C 4H",
        "2S KD KS 8S",
        "QH JD QD",
      ],
      cells: "6H 3S JH 9C 7H TS 7S",
      home: "6C 6D",
    },
    goal: { home: "AH" },
    solution: ["JS-c", "AH-f"],
    tempting: "9D-c",
    regret: t("No king is free, so nothing can use that column, and your last cell is gone."),
    moral: t("With no king free, a cell is worth more than an empty column."),
  },
  {
    id: "free-king",
    advice: 2,
    title: t("A king is waiting"),
    task: t("One cell is free. Make it two."),
    table: {
      columns: [
        "TD 7S 6H AH 8C JD",
        "JC AS 4S JS 9H",
        "9D",
        "2S KD TC JH 5S",
        "7C QD 6S 3S QC",
        "3H KH 8D 4H",
        "KC 7D 8H 8S",
        "5H TS QH",
      ],
      cells: "9S KS 9C 2H QS TH 7H",
      home: "6C 6D",
    },
    goal: { free: 2 },
    solution: ["9D-c", "KS-3", "QS-3"],
    tempting: "JD-c",
    regret: t("The ace is still covered, and you have no cell left with which to empty a column for the king."),
    moral: t("With a king free, the empty column won your cell back, and another with it."),
  },
  {
    id: "too-long",
    advice: 3,
    title: t("Short enough to move"),
    task: t("The seven fits on the eight. Get an ace home."),
    table: {
      columns: [
        "7H QD AH 9S 8S",
        "2H 4H KC 7S",
        "6S 3H 8H TS 9C",
        "TH 8C QS TC",
        "JH 7D 9H KD",
        "AS QC KH 5H",
        "3S JC 7C QH",
        "8D 9D 4S",
      ],
      cells: "JS KS 2S 5S TD 6H JD",
      home: "6C 6D",
    },
    goal: { home: "AH" },
    solution: ["9C-4", "9S-3", "AH-f"],
    tempting: "7S-1",
    regret: t("Three cards need two free cells to move, and you have one. The ace is locked in."),
    moral: t("Do not build a sequence longer than your cells can move, if it lies on a card you need."),
  },
  {
    id: "home-first",
    advice: 4,
    title: t("Home first"),
    task: t("Three cards lie on the ace of hearts. Get it home."),
    table: {
      columns: [
        "KS 4S AH JS TS 9S",
        "KC 2S QD QS",
        "3H 9C AS 9D QC",
        "8D 3S 8S 9H",
        "QH 7S TH 5S",
        "7D 8C 2H KH",
        "TC TD JD",
        "8H KD 4H",
      ],
      cells: "JH 6S JC 7C 7H 6H 5H",
      home: "6C 6D",
    },
    goal: { home: "AH" },
    solution: ["7C-f", "JS-2", "AH-f"],
    tempting: "QC-c",
    regret: t("That cell was needed. Sending the seven home would have given you two, enough to move three cards."),
    moral: t("In Eight Off a move to a foundation is never a mistake, so make it first."),
  },
];

/** @type {(game: string) => Exercise[]} */
export const exercisesOf = (game) => (game === "easthaven" ? easthaven() : game === "eight-off" ? eightOff() : []);
