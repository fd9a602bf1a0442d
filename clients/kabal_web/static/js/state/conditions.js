/** @type {<Name extends string>(conditions: Record<Name, unknown>) => Name[]} */
export const thatHold = (conditions) =>
  /** @type {any} */ (Object.entries(conditions).flatMap(([name, holds]) => (holds ? [name] : [])));
