// The message at the foot of the page. It stays until the next, so that a long one can be read.

import { byId, h, show } from './dom.js'
import { t } from './language.js'
import { explain } from './problem.js'

/**
 * @param {import('./dom.js').Child[]} message
 * @param {string} className
 * @param {HTMLElement} [action]
 */
function put(message, className, action) {
  const close = h('button', { type: 'button', name: 'dismiss', onclick: hush }, t.close)
  show(byId('status'), h('div', { className }, h('p', { tabIndex: 0 }, ...message), action, close))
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
  const hadFocus = byId('status').contains(document.activeElement)
  show(byId('status'))
  if (hadFocus) byId('title').focus({ preventScroll: true })
}
