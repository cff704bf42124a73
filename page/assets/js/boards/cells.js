// A square grid's cells and rows. `a1` is at the bottom left.

const DIRECTIONS = /** @type {const} */ ([
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
]);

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

/** @type {(move: string) => boolean} */
export const isCell = (move) => /^[a-z]\d+$/.test(move);

/** @type {(size: number) => Api.Board} */
export const emptyGrid = (size) => ({ rows: Array(size).fill(".".repeat(size)) });

/**
 * @param {Api.Board} board
 * @param {string} name
 * @param {string} mark `x`, `o` or `.`
 * @returns {Api.Board}
 */
export function withMark({ rows = [] }, name, mark) {
  const { row, col } = cellAt(rows.length, name);
  if (rows[row]?.[col] === undefined) return { rows };
  return { rows: rows.with(row, [...rows[row]].with(col, mark).join("")) };
}

/** @type {(board: Api.Board, move: string, side: Page.Side) => Api.Board} */
export const afterStone = (board, move, side) => (isCell(move) ? withMark(board, move, "xo".charAt(side)) : board);

/**
 * @param {Api.Board} board
 * @param {string} marks
 * @returns {string[]} the cells that hold any of `marks`
 */
export function cellsWith({ rows = [] }, marks) {
  return rows.flatMap((line, row) =>
    [...line].flatMap((mark, col) => (marks.includes(mark) ? [cellName(rows.length, row, col)] : [])),
  );
}

/**
 * @param {Api.Board} board
 * @param {string} move the last one played
 * @param {number} length
 * @returns {string[]} the shortest unbroken line through the move that has at least `length` stones, if there is one
 */
export function lineThrough({ rows = [] }, move, length) {
  const { row, col } = cellAt(rows.length, move);
  const mark = rows[row]?.[col];
  if (mark === undefined || mark === ".") return [];

  /** @type {(down: number, right: number) => string[]} */
  function ray(down, right) {
    const cells = [];
    for (let step = 1; rows[row + step * down]?.[col + step * right] === mark; step++) {
      cells.push(cellName(rows.length, row + step * down, col + step * right));
    }
    return cells;
  }

  const lines = DIRECTIONS.map(([down, right]) => [...ray(-down, -right), move, ...ray(down, right)]);
  return lines.filter((line) => line.length >= length).sort((one, other) => one.length - other.length)[0] ?? [];
}
