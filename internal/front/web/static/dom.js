// Builds the page's elements, and updates them in place. Text only ever becomes a text node, so
// it stays text.

/** @typedef {Node | string | false | undefined} Child */

/** The properties that each element was given. @type {WeakMap<Node, Record<string, unknown>>} */
const given = new WeakMap()

/**
 * An element with a `key` or an `id` stays the same one for as long as it is shown.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & {key?: string}} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties)
  given.set(element, properties)
  element.append(...nodes(children))
  return element
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .filter((child) => child !== false && child !== undefined)
    .map((child) => (typeof child === 'string' ? new Text(child) : child))
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id))
}

/**
 * Gives an element new children. Those that it has already are kept, and so are the focus,
 * the selection and the scrolling in them.
 * @param {Node} parent
 * @param {Child[]} children
 */
export function show(parent, ...children) {
  const old = Map.groupBy(parent.childNodes, identity)
  const wanted = nodes(children).map((fresh) => updated(old.get(identity(fresh))?.shift(), fresh))
  for (const gone of [...old.values()].flat()) gone.remove()

  // Moving a node costs it the selection, so the one that is in use stays and the others go around it.
  const inUse = [getSelection()?.anchorNode, document.activeElement]
  const fixed = inUse.map((used) => wanted.find((node) => used && node.contains(used))).find(Boolean)
  let next = null
  for (const node of wanted.toReversed()) {
    const inPlace = node.parentNode === parent && node.nextSibling === next
    if (!inPlace && node !== fixed) parent.insertBefore(node, next)
    if (node === fixed) moveAhead(node, next)
    next = node
  }
}

/**
 * Puts what stands between two siblings before the first.
 * @param {Node} node
 * @param {Node | null} next
 */
function moveAhead(node, next) {
  const parent = /** @type {Node} */ (node.parentNode)
  while (node.nextSibling && node.nextSibling !== next) parent.insertBefore(node.nextSibling, node)
}

/** @param {Node} node */
function identity(node) {
  const { key, id, className } = given.get(node) ?? {}
  return `${node.nodeName} ${key ?? id ?? className ?? ''}`
}

/**
 * @param {Node | undefined} old
 * @param {Node} fresh
 */
function updated(old, fresh) {
  if (!old) return fresh
  if (old instanceof Text) {
    if (old.data !== fresh.textContent) old.data = fresh.textContent ?? ''
    return old
  }
  const [before, after] = [given.get(old) ?? {}, given.get(fresh) ?? {}]
  for (const name of Object.keys({ ...before, ...after })) {
    if (before[name] !== after[name]) Reflect.set(old, name, Reflect.get(fresh, name))
  }
  given.set(old, after)
  show(old, ...fresh.childNodes)
  return old
}

/**
 * @param {string} className
 * @param {Child[]} children
 */
export function tag(className, ...children) {
  return h('span', { className: `tag ${className}` }, ...children)
}

/**
 * Stored text, which the keyboard can scroll if it is long.
 * @param {string} text
 * @param {Child[]} [children] stand in for the text, with parts of it marked
 */
export function storedText(text, children = [text]) {
  const isLong = text.length > 300 || text.split('\n').length > 8
  return h('p', isLong ? { className: 'text long', tabIndex: 0 } : { className: 'text' }, ...children)
}
