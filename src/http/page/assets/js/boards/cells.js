// The names of a square grid's cells: `a1` is at the bottom left.

/**
 * @param {number} col
 * @returns {string}
 */
export function letter(col) {
  return String.fromCharCode(97 + col);
}

/**
 * @param {number} size
 * @param {number} row counted from 0 at the top
 * @param {number} col
 * @returns {string}
 */
export function cellName(size, row, col) {
  return `${letter(col)}${size - row}`;
}

/**
 * @param {number} size
 * @param {string} name
 * @returns {{row: number, col: number}}
 */
export function cellAt(size, name) {
  return { row: size - Number(name.slice(1)), col: name.charCodeAt(0) - 97 };
}

/**
 * @param {number} size
 * @param {string[]} moves
 * @returns {Api.Board}
 */
export function replayGrid(size, moves) {
  const marks = new Map(moves.map((move, ply) => [move, "xo"[ply % 2]]));
  const indexes = [...Array(size).keys()];
  return { rows: indexes.map((row) => indexes.map((col) => marks.get(cellName(size, row, col)) ?? ".").join("")) };
}
