// The ways in which the browser itself says no. A test holds those whose keys Python has too to the same English.

import { keyedText } from "./ui/server-words.js";

/** A card is named in words here: "ten of clubs". */
export const SENTENCES = {
  cancelled: "You have asked for something else since.",
  "bad_token.browser": "This browser has been signed out. Open your account page to come back.",
  "closed.signed_out": "Signed out.",
  "run_in_progress.elsewhere": "You are playing in another tab or device. Open Play to move that game here.",
  "bad_tournament.no_reason": "Give a reason.",
  "not_found.page": "There is no such page.",
  "unreachable.offline": "There is no connection to the server. Try again when it is back.",
  "unreachable.not_answering": "The server is not answering.",
  "unknown_game.not_here": "There is no game called {name}.",
  "bad_deal.out_of_range": "A deal number runs from 1 to {most}.",
  "bad_deal.not_a_number": "{text} is not a deal number. A deal number runs from 1 to {most}.",
  "bad_club.field": "{field}: {fault}",
  "unknown_room.or_challenge": "That is not the code of a room or a challenge.",
  removed: "The host has removed you from room {code}. Only they can let you back in.",
  "illegal_move.already_won": "The game is won.",
  "illegal_move.undo_off": "Undo and restart are turned off in this contest.",
  "illegal_move.nothing_to_undo": "There is no move to take back.",
  "illegal_move.no_peek_here": "A move that showed a new card cannot be taken back here.",
  "illegal_move.nothing_to_deal": "There are no cards to deal.",
  "illegal_move.cannot_pick_up": "That card cannot be picked up.",
  "illegal_move.one_at_a_time": "Cards go to a foundation one at a time.",
  "illegal_move.foundation_not_ready": "The foundation is not ready for the {card}.",
  "illegal_move.one_to_a_cell": "A cell holds only one card.",
  "illegal_move.cells_full": "No cell is free.",
  "illegal_move.that_cell_taken": "That cell is not free.",
  "illegal_move.another_column": "It must go to another column.",
  "illegal_move.those_not_a_sequence": "Those cards are not a sequence.",
  "illegal_move.needs_a_cell": "Moving 2 cards needs 1 free cell, and you have 0.",
  "illegal_move.needs_cells": "Moving {cards} cards needs {needed} free cells, and you have {free}.",
  "illegal_move.does_not_build": "The {card} cannot go on the {base}.",
  "illegal_move.cannot_fill": "The {card} cannot fill an empty column.",
  "illegal_move.nowhere_to_go": "The {card} has nowhere to go.",
};

/** @typedef {keyof typeof SENTENCES} SentenceKey */

export class Refusal extends Error {
  /** @param {{code: string, message: string, key?: string | null, params?: Record<string, unknown> | null}} error */
  constructor({ code, message, key = null, params }) {
    super(keyedText(key, params ?? {}, message));
    this.code = code;
    this.key = key;
    this.params = params ?? {};
  }

  /**
   * @param {SentenceKey} key
   * @param {Record<string, unknown>} params
   */
  static of(key, params = {}) {
    const message = SENTENCES[key].replace(/\{(\w+)\}/g, (_, name) => String(params[name]));
    return new this({ code: key.split(".")[0], message, key, params });
  }
}

/** A move that the rules forbid on this table. */
export class IllegalMove extends Refusal {}

/** @param {unknown} error For a `catch` that takes a refusal as its answer. Any other error is a fault. */
export const onlyRefusal = (error) => (error instanceof Refusal ? error : Promise.reject(error));
