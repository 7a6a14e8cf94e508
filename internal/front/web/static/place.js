// Where the reader is. The address holds it, so Back and a reload return there.

/**
 * @typedef {object} Place
 * @property {string} task
 * @property {string} view
 * @property {string} query
 * @property {string} all is 'yes' for a search of every task
 * @property {string} order
 * @property {string} key narrows the history
 * @property {string} windows is 'yes' where a command is tried as PowerShell's or cmd's
 */

/** @typedef {Place & {limit: number, visit: number}} Shown a place, with how much of it is shown */

/**
 * @typedef {object} View
 * @property {(place: Shown) => import('./dom.js').Child} [tools] stay while the content loads or fails
 * @property {(place: Shown) => Promise<{content: import('./dom.js').Child[], more?: boolean}>} load
 */

const PAGE_SIZE = 50

let limit = PAGE_SIZE
/** Counts the moves by a link or by Back, each of which fills the boxes afresh. */
let visit = 0
/** @typedef {(around?: (update: () => void) => void) => Promise<void>} Render */
/** @type {Render} */
let render = async () => {}

/** @returns {Shown} */
export function here() {
  const params = new URLSearchParams(location.hash.slice(1))
  const get = (/** @type {string} */ name) => params.get(name) ?? ''
  return {
    task: get('task'), view: get('view') || 'rules', query: get('query'), all: get('all'), order: get('order'),
    key: get('key'), windows: get('windows'), limit, visit,
  }
}

/** @param {Partial<Place>} place */
export function addressOf(place) {
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value && typeof value === 'string'))}`
}

/**
 * Changes a part of the place, as no step of its own for Back.
 * @param {Partial<Place>} parts
 */
export function adjust(parts) {
  history.replaceState(true, '', addressOf({ ...here(), ...parts }))
  limit = PAGE_SIZE
  return render()
}

export function showMore() {
  limit += 4 * PAGE_SIZE
  return render()
}

/** @type {Render} */
export function refresh(around) {
  return render(around)
}

/** How each address was left. @type {Map<string, {limit: number, top: number, card: number}>} */
const left = new Map()
const cards = () => [...document.querySelectorAll('article')]

/**
 * @param {Render} renderer
 * @param {() => void} onMove
 */
export function follow(renderer, onMove) {
  render = renderer
  history.scrollRestoration = 'manual'
  addEventListener('hashchange', async ({ oldURL, newURL }) => {
    left.set(oldURL, { limit, top: scrollY, card: cards().findIndex((card) => card.contains(document.activeElement)) })
    // An entry of the browser's history has a state once it has been shown, and so Back is told from a link.
    const earlier = history.state ? left.get(newURL) : undefined
    history.replaceState(true, '')
    limit = earlier?.limit ?? PAGE_SIZE
    const thisVisit = ++visit
    onMove()
    await render()
    if (visit !== thisVisit) return // A later move has overtaken this one, and has its own place to scroll to.
    scrollTo(0, earlier?.top ?? 0)
    cards()[earlier?.card ?? -1]?.focus({ preventScroll: true })
  })
  history.replaceState(true, '')
}
