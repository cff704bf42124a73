// Keyboard navigation for an ARIA grid: the grid is one stop for Tab, and the arrow keys move within it.

/**
 * @param {HTMLElement} grid
 * @param {HTMLElement[]} cells in reading order
 * @param {number} size
 */
export function moveFocusByKeys(grid, cells, size) {
  const middle = Math.floor(size / 2);
  let current = middle * size + middle;
  cells.forEach((cell, index) => {
    cell.tabIndex = index === current ? 0 : -1;
    cell.addEventListener("focus", () => {
      cells[current]?.setAttribute("tabindex", "-1");
      cell.tabIndex = 0;
      current = index;
    });
  });

  grid.addEventListener("keydown", (event) => {
    const row = Math.floor(current / size);
    const col = current % size;
    const edge = size - 1;
    /** @type {Record<string, [number, number]>} */
    const targets = {
      ArrowUp: [Math.max(row - 1, 0), col],
      ArrowDown: [Math.min(row + 1, edge), col],
      ArrowLeft: [row, Math.max(col - 1, 0)],
      ArrowRight: [row, Math.min(col + 1, edge)],
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? edge : row, edge],
      PageUp: [0, col],
      PageDown: [edge, col],
    };
    const target = targets[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    cells[target[0] * size + target[1]]?.focus();
  });
}
