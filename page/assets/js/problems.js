// The errors that a request can end in.

/** A refusal, or a failure to reach the server. */
export class Problem extends Error {
  /**
   * @param {Api.Spec["Code"] | "unreachable" | "key_withheld"} code
   * @param {{detail?: string, game?: Api.Game, deleted?: boolean}} [refusal] the server's problem document
   */
  constructor(code, { detail = code, game, deleted = false } = {}) {
    super(detail);
    this.code = code;
    this.game = game;
    this.deleted = deleted;
  }
}

/**
 * @param {unknown} error
 * @param {...Problem["code"]} codes
 * @returns {boolean}
 */
export function hasCode(error, ...codes) {
  return error instanceof Problem && codes.includes(error.code);
}

/**
 * Whether the same call could succeed later.
 * @param {unknown} error
 * @returns {boolean}
 */
export function isPassing(error) {
  return hasCode(error, "unreachable", "rate_limited", "busy", "storage_unavailable");
}

/** @type {(error: unknown) => boolean} */
export const isDeletion = (error) => error instanceof Problem && error.deleted;
