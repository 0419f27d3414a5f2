import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["bindings/js/lib/built.js"] },
  js.configs.recommended,
  { files: ["src/**", "bindings/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "bindings/js/test/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
