// Agents write while a person reads and clicks. This keeps each action on the item that was chosen.

import { byId, h } from './dom.js'
import { t } from './language.js'
import { remark, sayProblem } from './status.js'

/** The control at which the pointer was last aimed. @type {Element | null | undefined} */
let aimedAt
/** When each button last moved, through no act of the person's. @type {WeakMap<Element, number>} */
const movedAt = new WeakMap()
/** A click this soon after a move was meant for what stood there before. */
const REACTION_MILLISECONDS = 700

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest('button') : null)

let pointer = { x: -1, y: -1 }
/** How far the page was scrolled by the last update that has moved it. Any other scrolling is the person's. */
let scrolledByUpdate = NaN

addEventListener('mousemove', (event) => {
  aimedAt = controlOf(event)
  pointer = { x: event.clientX, y: event.clientY }
}, true)

// Scrolling aims a resting pointer too, and no event says at what.
addEventListener('scroll', ({ target }) => {
  if (target === document && scrollY === scrolledByUpdate) return
  scrolledByUpdate = NaN
  aimedAt = document.elementFromPoint(pointer.x, pointer.y)?.closest('button')
}, true)

// A key that is held repeats, and Enter or Escape in an input method is only for that.
addEventListener('keydown', (event) => {
  const composing = event.isComposing || event.keyCode === 229
  const repeats = event.repeat && (controlOf(event) !== null || event.target instanceof HTMLInputElement)
  if (['Enter', 'Escape'].includes(event.key) && (composing || repeats)) event.preventDefault()
}, true)

const IN_LISTS = '#view button, #tasks .deleted button'

/** @param {Element | null} control that the pointer has clicked */
function isMisaimed(control) {
  if (!control?.matches(IN_LISTS)) return false
  return aimedAt !== control || performance.now() - (movedAt.get(control) ?? -Infinity) < REACTION_MILLISECONDS
}

/**
 * Runs an action, unless another is under way.
 * @param {() => unknown} action
 */
export async function alone(action) {
  if (document.body.ariaBusy) return
  document.body.ariaBusy = 'true'
  try {
    await action()
  } finally {
    document.body.ariaBusy = null
  }
}

/**
 * A double click on this button counts once.
 * @param {string} key
 * @param {string} label
 * @param {() => unknown} action
 * @param {Partial<HTMLButtonElement> & {key?: string}} [properties]
 */
export function button(key, label, action, properties) {
  /** @param {MouseEvent} event */
  const onclick = async (event) => {
    if (event.detail > 1) return
    if (event.detail === 1 && isMisaimed(controlOf(event))) return remark(t.moved)
    await alone(action).catch(sayProblem)
  }
  return h('button', { key, name: key, type: 'button', onclick, ...properties }, label)
}

/**
 * A text box that reports whole words, and nothing while an input method is at work.
 * @param {Partial<HTMLInputElement> & {key?: string}} properties
 * @param {(text: string) => void} report
 */
export function searchBox(properties, report) {
  /** @param {Event} event */
  const oninput = (event) => {
    if (event instanceof InputEvent && event.isComposing) return
    report(/** @type {HTMLInputElement} */ (event.target).value)
  }
  const box = h('input', { type: 'search', ariaLabel: properties.placeholder, oninput, ...properties })
  box.addEventListener('compositionend', oninput)
  return box
}

/**
 * Runs an update that the person has not asked for.
 * @param {() => void} update
 */
export function unasked(update) {
  const heights = () => new Map(Array.from(document.querySelectorAll(IN_LISTS), (control) =>
    [control, control.getBoundingClientRect().top]))
  const [list, before] = [byId('view').firstChild, heights()]
  holdingStill(update)
  // It may have overtaken one that they have asked for, by an action or by going to another view.
  if (document.body.ariaBusy || byId('view').firstChild !== list) return
  for (const [control, top] of heights()) {
    if (Math.abs(top - (before.get(control) ?? Infinity)) > 2) movedAt.set(control, performance.now())
  }
}

/**
 * Runs an update, and leaves what the person points at or has selected where it is on the screen.
 * @param {() => void} update
 */
function holdingStill(update) {
  const view = byId('view')
  const selected = getSelection()?.isCollapsed ? null : getSelection()?.anchorNode?.parentElement
  const anchor = [aimedAt, selected].find((element) => element && view.contains(element))
  const top = anchor?.getBoundingClientRect().top ?? 0
  update()
  if (!anchor?.isConnected) return
  const offset = () => anchor.getBoundingClientRect().top - top
  // A page that is too short to scroll gets room.
  if (offset() > 0) document.body.style.minHeight = `${scrollY + offset() + innerHeight}px`
  scrollBy(0, offset())
  if (offset() < -1) view.style.paddingTop = `${parseFloat(view.style.paddingTop || '0') - offset()}px`
}

/** Takes back the room that holding still has needed. */
export function letGo() {
  document.body.style.minHeight = byId('view').style.paddingTop = ''
}

/**
 * Runs an update. If that removes the focused control, the card in its place gets the focus, and
 * not a button that a second press would work.
 * @param {() => void} update
 */
export function keepingFocus(update) {
  const cards = () => [...byId('view').querySelectorAll('article')]
  const focused = document.activeElement
  const place = cards().findIndex((card) => card.contains(focused))
  const scrolled = scrollY
  update()
  if (scrollY !== scrolled) scrolledByUpdate = scrollY
  if (!(focused instanceof HTMLElement) || focused === document.activeElement) return
  const next = focused.isConnected ? focused : (cards()[place] ?? cards()[place - 1] ?? byId('title'))
  next.focus({ preventScroll: true })
}
