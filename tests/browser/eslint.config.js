// Paths are relative to the repository's root, where .ci/web runs ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**", "tests/browser/**"], languageOptions: { globals: globals.browser } },
  { files: ["examples/**", "tests/**"], languageOptions: { globals: globals.node } },
];
