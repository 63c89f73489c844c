import js from "@eslint/js";

export default [
  { ignores: [".venv"] },
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc knows which names each kind of script has
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
