// The message at the foot of the page. It stays until the next, so that a long one can be read.

import { byId, h, show } from './dom.js'
import { t } from './language.js'
import { explain } from './problem.js'

/** Where the keyboard last was outside the message. @type {HTMLElement | undefined} */
let cameFrom
addEventListener('focusin', ({ target }) => {
  if (target instanceof HTMLElement && !target.closest('#status, dialog')) cameFrom = target
})

const hasFocus = () => byId('status').contains(document.activeElement)
const focusAgain = () => (cameFrom?.isConnected ? cameFrom : byId('title')).focus({ preventScroll: true })

/**
 * @param {import('./dom.js').Child[]} message
 * @param {string} className
 * @param {HTMLElement} [action]
 */
function put(message, className, action) {
  const close = h('button', { type: 'button', name: 'dismiss', onclick: hush }, t.close)
  const hadFocus = hasFocus()
  show(byId('status'), h('div', { className }, h('p', { tabIndex: 0 }, ...message), action, close))
  if (hadFocus && !hasFocus()) focusAgain()
}

/**
 * @param {string} message
 * @param {HTMLElement} [action]
 */
export function say(message, action) {
  put([message], 'toast', action)
}

/**
 * Adds a sentence to the last message, whose Undo must stay in reach.
 * @param {string} sentence
 */
export function remark(sentence) {
  const message = byId('status').querySelector('p')
  if (!message) say(sentence)
  else if (!message.textContent.includes(sentence)) message.append(`\n${sentence}`)
}

/** @param {unknown} error of a change */
export function sayProblem(error) {
  put(explain(error, true), 'toast failed')
}

export function hush() {
  const hadFocus = hasFocus()
  show(byId('status'))
  if (hadFocus) focusAgain()
}
