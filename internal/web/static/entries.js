// A task's entries, or those of all tasks that match a search.

import { call } from './api.js'
import { h, storedText } from './dom.js'
import { actions, add, marks, particulars } from './entry.js'
import { t } from './language.js'
import { addressOf, adjust } from './place.js'
import { problemLines } from './problem.js'
import { button, searchBox } from './steady.js'
import { taskRemoval } from './tasks.js'

/** @typedef {import('./api.js').Entry} Entry */

/**
 * @typedef {object} Listing
 * @property {Entry[]} entries
 * @property {number} hits
 * @property {number} total
 * @property {string} [notice]
 * @property {number} [waiting]
 * @property {import('./problem.js').Facts[]} [unloaded]
 */

const ORDERS = ['', 'newest', 'oldest', 'most-used', 'least-used']
const TYPING_MILLISECONDS = 120

let typing = 0

/** @param {string} query */
function search(query) {
  const address = location.hash
  clearTimeout(typing)
  typing = window.setTimeout(() => location.hash === address && adjust({ query }), TYPING_MILLISECONDS)
}

/** @param {Event} event */
const controlOf = (event) => /** @type {HTMLInputElement} */ (event.target)

/** @type {import('./place.js').View} */
export const entriesView = {
  tools({ task, query, all, order, visit }) {
    const everywhere = h('input', {
      id: 'all', type: 'checkbox', defaultChecked: all !== '',
      onchange: (event) => adjust({ all: controlOf(event).checked ? 'yes' : '' }),
    })
    const orders = ORDERS.map((value) =>
      h('option', { key: value, value, defaultSelected: value === order }, t.orders[value]))
    const sorting = h('select', {
      id: 'order', ariaLabel: t.order, disabled: Boolean(all && query),
      onchange: (event) => adjust({ order: controlOf(event).value }),
    }, ...orders)
    return h('div', { key: `entries ${visit}`, className: 'row' },
      searchBox({ id: 'search', className: 'grow', placeholder: t.search, defaultValue: query }, search),
      h('label', {}, everywhere, ' ', t.allTasks),
      sorting,
      button('add', t.add, () => add(task), { className: 'primary' }))
  },

  async load({ task, query, all, order, limit }) {
    /** @type {Listing} */
    const listing = await call('entries', { task, query, all: all !== '', order, limit })
    const { entries, hits, total, notice, waiting, unloaded } = listing
    const summary = query.trim() ? t.hits(hits, total) : total > 0 ? t.count(total) : t.empty
    const content = [
      h('p', { id: 'summary', className: 'quiet', role: 'status' }, summary),
      Boolean(notice) && h('p', { className: 'detail quiet', lang: 'en' }, notice),
      Boolean(waiting) && h('p', { className: 'warning' }, t.waiting(waiting ?? 0)),
      ...problemLines(unloaded ?? []),
      ...entries.map((entry) => card(entry.taskId ?? task, entry)),
      !query && taskRemoval(task),
    ]
    return { content, more: hits > entries.length }
  },
}

/**
 * @param {string} task
 * @param {Entry} entry
 */
function card(task, entry) {
  const { id, key, content, newer, gone, taskId } = entry
  const { pin, edit, remove } = actions(task, entry)
  const head = h('div', { className: 'row' },
    taskId !== undefined && h('a', { className: 'tag plain', href: addressOf({ task }) }, task),
    h('h2', {}, key),
    ...marks(entry),
    entry.shared !== true && h('span', { className: 'end' }, pin, edit, remove))
  const doubts = [newer && t.newer(newer.join(', ')), gone && t.gone(gone.join(', '))].filter(Boolean)
  const toReview = h('a', { href: addressOf({ task, view: 'review' }) }, t.views.review)
  return h('article', { key: `${task} ${id}`, className: 'card', ariaLabel: key, tabIndex: -1 },
    head,
    storedText(content),
    doubts.length > 0 && h('p', { className: 'warning' }, `${doubts.join(' ')} `, toReview),
    particulars(task, entry))
}
