// Screens describe elements with `h`. `render` changes only what differs, so focus, selection and
// half-typed text survive whatever the server sends.

/** @import { Child, Props, View } from "../types.js" */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/**
 * `h("p.muted", { id: "hint" }, "Text")`; the props are optional. A string is always text.
 * An element with a `key` is kept for as long as its key is, wherever it moves among its siblings.
 * @param {string} selector
 * @param {Props | Child} [first]
 * @param {Child[]} rest
 * @returns {View}
 */
export function h(selector, first, ...rest) {
  const [tag = "", ...classes] = selector.split(".");
  const props = isProps(first) ? { ...first } : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag, props, children: isProps(first) ? rest : [first, ...rest] };
}

/**
 * @param {Props | Child} value
 * @returns {value is Props}
 */
function isProps(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !value.tag;
}

/**
 * @param {Element} parent
 * @param {Child} content
 */
export function render(parent, content) {
  const old = [...parent.childNodes];
  const byKey = new Map(old.map((node) => [drawn.get(node)?.props.key, node]));
  const nodes = flatten(content).map((child, index) => {
    if (typeof child === "string") return updateText(old[index], child);
    const key = child.props.key;
    return updateElement(key === undefined ? old[index] : byKey.get(key), child, parent);
  });

  const kept = new Set(nodes);
  for (const node of old) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * What is left out becomes empty text, so that its siblings keep their places.
 * @param {Child} child
 * @returns {(View | string)[]}
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "number") return [String(child)];
  return [child || ""];
}

/**
 * @param {ChildNode | undefined} node
 * @param {string} text
 * @returns {ChildNode}
 */
function updateText(node, text) {
  if (!(node instanceof Text)) return new Text(text);
  if (node.data !== text) node.data = text;
  return node;
}

/**
 * @param {ChildNode | undefined} node
 * @param {View} view
 * @param {Element} parent
 * @returns {ChildNode}
 */
function updateElement(node, view, parent) {
  const before = node && drawn.get(node);
  const fits = node instanceof Element && before?.tag === view.tag;
  const reused = fits && before.props.key === view.props.key;
  const element = reused ? node : create(view.tag, parent);
  const oldProps = reused ? before.props : {};
  for (const name of Object.keys({ ...oldProps, ...view.props })) {
    if (view.props[name] !== oldProps[name]) setProp(element, name, view.props[name]);
  }
  drawn.set(element, view);
  if (!view.props.draw) render(element, view.children);
  return element;
}

/**
 * @param {string} tag
 * @param {Element} parent
 */
function create(tag, parent) {
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setProp(element, name, value) {
  if (name === "key") return;
  if (name.startsWith("on") || ["checked", "valueAsNumber", "draw"].includes(name)) {
    Object.assign(element, { [name]: value });
  } else if (name === "style" && element instanceof HTMLElement) {
    // The Content-Security-Policy refuses a style attribute, but not this.
    element.style.cssText = String(value ?? "");
  } else if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : String(value));
  }
}
