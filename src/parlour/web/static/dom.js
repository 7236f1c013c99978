// Pages are described as trees, and the document is changed only where it differs. So focus, typing and running
// animations survive each new page. Text is only ever set as text.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {{ tag: string, attributes: Attributes, children: (Tree | string)[] }} Tree */
/** @typedef {Tree | string | number | false | null | undefined} Single */
/** @typedef {Single | { [index: number]: Child, length: number }} Child one, or lists of them to any depth */

const FONT_SIZE = 16;
const SVG = "http://www.w3.org/2000/svg";

/**
 * An element. A `key` among its attributes makes it a new element whenever the key changes.
 * @param {string} name a tag, perhaps with classes: "button.primary"
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {Tree}
 */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const className = [...classes, attributes.class].filter(Boolean).join(" ");
  return { tag, attributes: { ...attributes, class: className || null }, children: flatten(children) };
}

/**
 * A button that sends an action to the hall.
 * @param {string} action
 * @param {Child} content
 * @param {Attributes} attributes
 */
export function button(action, content, attributes = {}) {
  return h("button", { type: "button", "data-action": action, ...attributes }, content);
}

/**
 * A button that also names its key, where there are keys.
 * @param {string} action
 * @param {string} name
 * @param {Record<string, string>} keys by action
 * @param {Attributes} attributes
 */
export function keyButton(action, name, keys, attributes = {}) {
  const key = keys[action] && h("kbd.needs-keys", { "aria-hidden": "true" }, keys[action]);
  return button(action, [name, key], attributes);
}

/** @param {string} text */
export function paragraphs(text) {
  return text.split("\n\n").map((paragraph) => h("p", {}, paragraph));
}

/**
 * Text in a drawing, centred on a point. WebKit misplaces a font of less than a pixel, so it is scaled instead.
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string | number} text
 * @param {Attributes} attributes
 */
export function label(x, y, size, text, attributes = {}) {
  const transform = `translate(${x} ${y}) scale(${size / FONT_SIZE})`;
  return h("text", { transform, "font-size": FONT_SIZE, dy: "0.35em", ...attributes }, text);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {Child[]} children
 * @returns {(Tree | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (typeof child === "number") return [String(child)];
    return child ? [/** @type {Tree | string} */ (child)] : [];
  });
}

/** @type {WeakMap<Node, Tree>} */
const trees = new WeakMap();

/**
 * Make an element's children match some trees.
 * @param {Element} parent
 * @param {(Tree | string)[]} children
 */
export function patch(parent, children) {
  const isKept = (/** @type {Node} */ node) => children.some((child) => isSameKind(node, child));
  children.forEach((child, index) => {
    let node = parent.childNodes[index];
    while (node && !isSameKind(node, child) && !isKept(node)) {
      node.remove();
      node = parent.childNodes[index];
    }
    if (!node || !isSameKind(node, child)) node = parent.insertBefore(create(parent, child), node ?? null);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * @param {Node} node
 * @param {Tree | string} child
 */
function isSameKind(node, child) {
  if (typeof child === "string") return node.nodeType === Node.TEXT_NODE;
  const tree = trees.get(node);
  return tree?.tag === child.tag && tree.attributes.key === child.attributes.key;
}

/**
 * @param {Element} parent
 * @param {Tree | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const isDrawing = child.tag === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Tree} tree
 */
function update(element, tree) {
  const before = trees.get(element)?.attributes ?? {};
  for (const name of Object.keys({ ...before, ...tree.attributes })) {
    const value = tree.attributes[name];
    if (name === "key" || value === before[name]) continue;
    // The content security policy forbids the attribute `style`, and allows the property.
    if (name === "style") element.style.cssText = String(value ?? "");
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
    if (name === "value" && element instanceof HTMLInputElement) element.value = String(value);
  }
  trees.set(element, tree);
  patch(element, tree.children);
}
