// A small picture for each thing that the lobby lists.

import { icon } from "../ui/dom.js";

const PATHS = {
  online:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2.5 20a6.5 6 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6M18 14.5a6 6 0 0 1 3.5 5.5",
  waiting: "M6 3h12M6 21h12M8 3v4l4 5 4-5V3M8 21v-4l4-5 4 5v4",
  room: "M4 21h16M6 21V4h12v17M14 12v1",
  race: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  tournament: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 3 1 5 4 5M17 6h4c0 3-1 5-4 5M12 15v5M8 20h8",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1",
  duel: "M4 4l14 14M20 4L6 18M14 20l6-6M4 14l6 6M18 18l2 2M6 18l-2 2",
  daily: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
};

/** @param {keyof typeof PATHS} name */
export const lobbyIcon = (name) => icon(PATHS[name], "icon lobby-icon");
