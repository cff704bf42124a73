import assert from "node:assert/strict";
import { test } from "node:test";
import { without } from "../assets/js/study/tree.js";

const treeOf = (text) => text.split(", ").map((line) => line.split(" "));

test("deleting a move leaves every other move its rank", () => {
  const cases = [
    ["e5 e6 f5, e5 d4", "e5 e6 f5", "e5 e6, e5 d4"],
    ["e5 e6 f5, e5 d4, e5 e6 g5", "e5 e6 f5", "e5 e6 g5, e5 d4"],
    ["e5 e6, e5 d4 c3, e5 d6", "e5 d4 c3", "e5 e6, e5 d4, e5 d6"],
    ["e5 e6 f5, e5 d4, e5 e6 g5", "e5 e6", "e5 d4"],
  ];
  for (const [tree, path, left] of cases) assert.deepEqual(without(treeOf(tree), path.split(" ")), treeOf(left));
});
