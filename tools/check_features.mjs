// Fails if the page uses a feature that one of the oldest browsers lacks, by MDN's data.
// CSS is read by css-tree. For scripts, TypeScript says which interface each name belongs to.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse, walk } from "css-tree";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const FOLDER = process.argv[2] ?? "src/parlour/web/static";
const OLDEST = { safari_ios: 15.4, safari: 15.4, firefox: 121, chrome: 108 }; // README.md states these
// The page looks for these before it uses them, or loses nothing that matters without them.
const OPTIONAL = [
  /^Notification/,
  /^Navigator\.share/,
  /^font-family/,
  /^(-webkit-tap-highlight-color|user-select|cursor|resize|accent-color|outline)/,
];

const faults = new Set();

function check(file, name, feature) {
  if (!feature?.__compat || OPTIONAL.some((pattern) => pattern.test(name))) return;
  for (const [browser, oldest] of Object.entries(OLDEST)) {
    const isThere = ({ version_added: added, version_removed: removed, prefix, flags, alternative_name }) =>
      added &&
      Number(added.replace("≤", "")) <= oldest &&
      !(removed <= oldest || prefix || flags || alternative_name);
    if (![feature.__compat.support[browser]].flat().some(isThere))
      faults.add(`${file}: ${browser} ${oldest} lacks ${name}`);
  }
}

function checkStyles(file) {
  const { css } = data;
  const functions = { ...css.types, ...css.types.color, ...css.types["transform-function"] };
  const units = { dvh: "viewport_percentage_units_dynamic", svh: "viewport_percentage_units_small" };
  walk(parse(readFileSync(file, "utf8"), { parseCustomProperty: true }), function (node) {
    const property = this.declaration?.property;
    if (node.type === "Declaration") check(file, node.property, css.properties[node.property]);
    if (node.type === "Identifier")
      check(file, `${property}: ${node.name}`, css.properties[property]?.[node.name]);
    if (node.type === "Identifier" && node.name === "safe") {
      check(file, "safe alignment", css.properties[property]?.flex_context?.safe_unsafe);
    }
    if (node.type === "Function") check(file, `${node.name}()`, functions[node.name]);
    if (node.type === "Dimension") check(file, node.unit, css.types.length[units[node.unit] ?? node.unit]);
    if (node.type.startsWith("Pseudo")) check(file, `:${node.name}`, css.selectors[node.name]);
    if (node.type === "NestingSelector") check(file, "nesting", css.selectors.nesting);
    if (node.type === "Atrule") check(file, `@${node.name}`, css["at-rules"][node.name]);
    if (node.type === "Feature")
      check(file, node.name, css["at-rules"].media[node.name.replace(/^m(in|ax)-/, "")]);
  });
}

function checkScripts(files) {
  const program = ts.createProgram(files, { allowJs: true, checkJs: true, target: ts.ScriptTarget.ESNext });
  const checker = program.getTypeChecker();
  const interfaceOf = (name) => data.api[name] ?? data.javascript.builtins[name];

  function checkName(file, node) {
    const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
    if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return;
    if (!ts.isPropertyAccessExpression(node.parent) || node.parent.name !== node) {
      return check(
        file,
        node.text,
        interfaceOf(node.text) ?? data.api[node.text] ?? data.api.Window[node.text],
      );
    }
    // MDN files a mixin's members under the interface that has them, which is one of the object's own.
    const type = checker.getNonNullableType(checker.getTypeAtLocation(node.parent.expression));
    const owners = [declaration.parent.name?.text, type.symbol?.name, "Element", "Document"];
    for (const owner of owners.map((name) => name?.replace(/Constructor$|^Readonly/, ""))) {
      const feature = interfaceOf(owner)?.[node.text] ?? interfaceOf(owner)?.[`${node.text}_static`];
      if (feature) return check(file, `${owner}.${node.text}`, feature);
    }
  }

  for (const file of files) {
    const visit = (node) => {
      if (ts.isIdentifier(node)) checkName(file, node);
      if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
        check(file, "lookbehind", data.javascript.regular_expressions.lookbehind_assertion);
      }
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(file));
  }
}

const files = readdirSync(FOLDER, { recursive: true }).map((name) => `${FOLDER}/${name}`);
files.filter((file) => file.endsWith(".css")).forEach(checkStyles);
checkScripts(files.filter((file) => file.endsWith(".js")));
for (const fault of faults) console.error(fault);
process.exit(faults.size ? 1 : 0);
