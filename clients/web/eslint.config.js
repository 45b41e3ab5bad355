import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import ts from "typescript-eslint";

const markup = "Users' text stays text: build elements, not markup.";
const insecure = "This is missing on a plain-HTTP address, which is how a club opens the page.";

export default ts.config(
  { ignores: ["dist", "gen"] },
  js.configs.recommended,
  {
    files: ["scripts/*.js", "test/*.js"],
    languageOptions: { globals: { process: "readonly", console: "readonly" } },
  },
  {
    files: ["**/*.ts", "**/*.tsx"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "react-hooks": hooks },
    rules: {
      ...hooks.configs.recommended.rules,
      eqeqeq: "error",
      "max-lines": ["error", 500],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: markup },
        {
          selector: "MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: markup,
        },
        {
          selector: "MemberExpression[object.name='crypto'][property.name=/^(subtle|randomUUID)$/]",
          message: insecure,
        },
      ],
    },
  },
  // The test runner awaits what `test` returns.
  { files: ["test/*.ts"], rules: { "@typescript-eslint/no-floating-promises": "off" } },
);
