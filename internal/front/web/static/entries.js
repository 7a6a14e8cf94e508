// A task's entries, or those of all tasks that match a search.

import { call, undoButton } from './api.js'
import { h } from './dom.js'
import { add } from './entry-form.js'
import { card } from './entry.js'
import { formatTime, t } from './language.js'
import { adjust, here } from './place.js'
import { problemLines, unloadedLines } from './problem.js'
import { button, searchBox } from './steady.js'
import { linkHint, taskRemoval } from './tasks.js'

/** @typedef {import('./api.js').Entry} Entry */

/**
 * @typedef {object} Listing
 * @property {Entry[]} entries
 * @property {number} hits
 * @property {number} total
 * @property {string} [notice]
 * @property {import('./problem.js').Unloaded} [unloaded]
 * @property {import('./problem.js').Facts[]} [skipped] the tasks that a search of all could not read
 * @property {Clearing} [cleared]
 */

/** @typedef {{id: string, count: number, time: string}} Clearing */

const ORDERS = ['', 'newest', 'oldest', 'most-used', 'least-used']
const TYPING_MILLISECONDS = 120

let typing = 0

/** @param {string} query */
function search(query) {
  const { task, view } = here()
  clearTimeout(typing)
  typing = window.setTimeout(() => here().task === task && here().view === view && adjust({ query }), TYPING_MILLISECONDS)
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
    const { entries, hits, total, notice, unloaded, skipped = [], cleared } = listing
    const summary = query.trim() ? t.hits(hits, total) : total > 0 ? t.count(total) : t.empty
    const content = [
      h('p', { id: 'summary', className: 'quiet', role: 'status' }, summary),
      Boolean(notice) && h('p', { className: 'detail quiet', lang: 'en' }, notice),
      cleared?.id !== undefined && restoration(task, cleared),
      !query && total === 0 && linkHint(task),
      skipped.length > 0 && h('p', { className: 'warning' }, t.skipped),
      ...problemLines(skipped),
      ...unloadedLines(unloaded),
      ...entries.map((entry) => card(entry.taskId ?? entry.from ?? task, entry)),
      !query && taskRemoval(task),
    ]
    return { content, more: hits > entries.length }
  },
}

/**
 * Offers to bring back the entries of a task that was emptied.
 * @param {string} task
 * @param {Clearing} clearing
 */
function restoration(task, { id, count, time }) {
  return h('p', { id: 'cleared', className: 'row' }, t.cleared(count, formatTime(time)), undoButton(task, id))
}
