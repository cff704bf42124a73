// Paths are relative to the repository's root, where .ci/web runs ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["page/**", "examples/site/**"], languageOptions: { globals: globals.browser } },
  { files: ["examples/**", "page/tests/**", "tests/**"], languageOptions: { globals: globals.node } },
];
