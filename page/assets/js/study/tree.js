// A tree of moves. It is kept as its lines from the start to each leaf, in order of rank, and is never changed in place.

/** @type {(line: string[], path: string[]) => boolean} */
export const startsWith = (line, path) => path.every((move, ply) => line[ply] === move);

/**
 * @param {Page.Tree} tree
 * @param {string[]} path
 * @returns {Page.Tree} with the path in it. A path that branches off ranks below the lines that were there.
 */
export function withLine(tree, path) {
  if (path.length === 0 || tree.some((line) => startsWith(line, path))) return tree;
  const grown = tree.findIndex((line) => startsWith(path, line));
  return grown >= 0 ? tree.with(grown, path) : [...tree, path];
}

/** @type {(tree: Page.Tree, path: string[]) => string[]} the path, and its main line to the end */
export const lineThrough = (tree, path) => tree.find((line) => startsWith(line, path)) ?? path;

/**
 * @param {Page.Tree} tree
 * @param {(line: string[]) => number} kept how many of a line's moves stay
 * @returns {Page.Tree}
 */
export function pruned(tree, kept) {
  return tree.map((line) => line.slice(0, kept(line))).reduce(withLine, []);
}

/** @type {(tree: Page.Tree, path: string[]) => Page.Tree} without the path's last move and all that follows it */
export function without(tree, path) {
  // Each line is cut where it stands, so the moves before the deleted one keep their rank.
  return pruned(tree, (line) => (startsWith(line, path) ? path.length - 1 : line.length));
}

/** @type {(tree: Page.Tree, path: string[]) => Page.Tree} with the path on the main line */
export function promoted(tree, path) {
  const main = lineThrough(tree, path);
  return [main, ...tree.filter((line) => line !== main)];
}

/**
 * @param {Page.Tree} tree
 * @returns {number} how many moves it has, counting once those that lines share
 */
export function sizeOf(tree) {
  let size = 0;
  for (let ply = 0, groups = [tree]; groups.length > 0; ply++) {
    groups = groups.flatMap((lines) => branchesAt(lines, ply));
    size += groups.length;
  }
  return size;
}

/**
 * @param {Page.Tree} lines that share their first `ply` moves
 * @param {number} ply
 * @returns {Page.Tree[]} the lines that go on, grouped by their next move. The main line's group comes first.
 */
export function branchesAt(lines, ply) {
  const moves = new Set(lines.flatMap((line) => line[ply] ?? []));
  return [...moves].map((move) => lines.filter((line) => line[ply] === move));
}
