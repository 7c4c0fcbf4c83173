import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["cmd/npm/dist"] }, // built by npm pack
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-implicit-globals": "error" },
  },
  { files: ["golden/chrome/*.js"], languageOptions: { sourceType: "script" } },
];
