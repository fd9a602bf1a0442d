// The outlines from which cards are drawn. Ranks are outlines too, so that they are the same size whatever the fonts.

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 1 ${2 * across} 0a${across} ${down} 0 1 1 ${-2 * across} 0Z`;

/** @type {Record<string, string>} Filled, on a grid of 100 by 100. */
export const SUIT_SHAPES = {
  C: `${oval(50, 25, 22)}${oval(25, 59, 22)}${oval(75, 59, 22)}${oval(50, 52, 12)}M40 40h20l-6 22c0 16 4 28 13 36H33c9-8 13-20 13-36Z`,
  D: "M50 0q18 27 41 50Q68 73 50 100 32 73 9 50 32 27 50 0Z",
  H: "M50 97C38 74 4 56 4 30 4 2 42-4 50 25 58-4 96 2 96 30c0 26-34 44-46 67Z",
  S: "M50 2C38 24 6 38 6 61c0 21 27 27 40 9-1 12-5 21-13 28h34c-8-7-12-16-13-28 13 18 40 12 40-9C94 38 62 24 50 2Z",
};

/** @type {Record<string, string>} Stroked, on a grid of 27 by 30. */
export const RANK_SHAPES = {
  A: "M2.5 27.5 11.5 2.5l9 25M5.5 20.5h12",
  2: "M3.5 9a7.3 6.7 0 1 1 12.6 4.7L3.5 27.5H19",
  3: "M4 2.5h14l-8 9.5a8 7.75 0 1 1-6.7 11",
  4: "M15.5 27.5v-25l-13 18H21",
  5: "M17.5 2.5h-12l-1 11a8.3 8.2 0 1 1-1 10.3",
  6: `${oval(11, 19.6, 7.9)}M3.1 19.6C3.1 10 7 3.5 15.5 2.5`,
  7: "M3 2.5h16l-11 25",
  8: oval(11, 8.3, 6.6, 5.8) + oval(11, 20.8, 7.9, 6.7),
  9: `${oval(11, 10.4, 7.9)}M18.9 10.4c0 9.6-3.9 16.1-12.4 17.1`,
  T: `M1 6l4.5-3.5v25${oval(19, 15, 6.5, 12.5)}`,
  J: "M9 2.5h8v18a7 7 0 0 1-14 0",
  Q: `${oval(12, 15, 9.5, 12.5)}M13.5 19.5l8.5 8`,
  K: "M3.5 2.5v25M18.5 2.5 3.5 18M9.5 12.5l10 15",
};

/** @typedef {[paint: string, outline: string]} Layer `paint` is a class in cards.css. */

/** @type {Layer} */
const ROBE = ["robe", "M5 96c0-19 13-27 29-30h16c16 3 29 11 29 30Z"];
/** @type {Layer[]} */
const HEAD = [
  ["skin", "M36.5 56h11v11L42 73l-5.5-6Z"],
  ["skin", oval(42, 45, 12.5, 15)],
  ["ink", oval(36.8, 44, 1.4) + oval(47.2, 44, 1.4)],
  ["line", "M34 40.5q2.5-1.5 5 0M45 40.5q2.5-1.5 5 0M42 45l-1.5 5h2.5"],
];

/** @type {Record<string, Layer[]>} From back to front, on a grid of 84 by 96. */
export const COURT_FIGURES = {
  J: [
    ["gold", "M10 34h2.4v62H10Z"],
    ["steel", "M11.2 12 16 28l-4.8 8-4.8-8Z"],
    ["brown", "M27 33h30c4 9 1 16 5 23-4 5-11 4-14 2H36c-3 2-10 3-14-2 4-7 1-14 5-23Z"],
    ROBE,
    ["gold", "M19 72l6-3 3 27h-7ZM65 72l-6-3-3 27h7Z"],
    ...HEAD,
    ["line", "M38.5 54q3.5 2.5 7 0"],
    ["linen", "M35 63l7 9-10 5-5-9ZM49 63l-7 9 10 5 5-9Z"],
    ["gold", "M50 25C52 12 63 5 77 6 73 17 65 24 54 28Z"],
    ["robe", "M27 33C16 27 26 16 43 17c17 0 23 10 14 16Z"],
    ["gold", "M27 30.5q15-4 30 0V36q-15-4-30 0Z"],
  ],
  Q: [
    ["auburn", "M29 30C17 42 25 55 17 67q7 10 18 3h14q11 7 18-3C59 55 67 42 55 30Z"],
    ROBE,
    ["gold", "M22 70l8-3h24l8 3Q56 80 42 80T22 70Z"],
    ["skin", "M29 67.5l8-2.5h10l8 2.5Q51 75.5 42 75.5t-13-8Z"],
    ...HEAD,
    ["lips", "M38.3 54q2-1.8 3.7-.7 1.7-1.1 3.7.7-3.7 4-7.4 0Z"],
    ["auburn", "M28 45c-2-18 30-18 28 0-4-5-10-7-14-12-4 5-10 7-14 12Z"],
    ["gold", "M29 32 23 17q8 2 11 8 1-9 8-15 7 6 8 15 3-6 11-8l-6 15q-13-5-26 0Z"],
    ["linen", oval(42, 9, 2.6) + oval(23, 16, 2.3) + oval(61, 16, 2.3) + oval(29, 51, 1.8) + oval(55, 51, 1.8)],
    ["robe", oval(42, 23, 2.2, 3)],
  ],
  K: [
    ["steel", "M71 70V22l3-7 3 7v48Z"],
    ["grey", "M27 33h30c4 8 2 16 6 23-3 6-10 6-14 4H35c-4 2-11 2-14-4 4-7 2-15 6-23Z"],
    ROBE,
    ["gold", "M66 68h16v3.5h-6.3V86h-3.4V71.5H66Z"],
    ["linen", "M13 76q7-8 21-11h16q14 3 21 11-12 7-29 1-17 6-29-1Z"],
    ["ink", oval(22, 75, 0.9, 1.8) + oval(30, 73, 0.9, 1.8) + oval(54, 73, 0.9, 1.8) + oval(62, 75, 0.9, 1.8)],
    ...HEAD,
    ["grey", "M29.5 47q3 8 12.5 5 9.5 3 12.5-5C57 62 50 70 42 76c-8-6-15-14-12.5-29Z"],
    ["line", "M34 57q5 1 8-3 3 4 8 3M40 60h4"],
    ["gold", "M27 35 22 13l11 10 9-15 9 15 11-10-5 22q-15-4-30 0Z"],
    ["gold", oval(42, 7, 2.6) + oval(22, 12, 2.4) + oval(62, 12, 2.4)],
    ["robe", oval(42, 26, 2.6) + oval(32, 29, 1.7) + oval(52, 29, 1.7)],
  ],
};
