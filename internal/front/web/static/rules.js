// The rules and their budget, and the patterns, with a box to try a command against them.

import { call } from './api.js'
import { h } from './dom.js'
import { add } from './entry-form.js'
import { card } from './entry.js'
import { formatNumber, t } from './language.js'
import { adjust } from './place.js'
import { unloadedLines } from './problem.js'
import { button, searchBox } from './steady.js'

/** @typedef {import('./api.js').Entry} Entry */

/**
 * @typedef {object} Rules
 * @property {{entry: Entry}[]} guides are the rules, and the other entries with patterns
 * @property {{held: Entry[]}} [trial] is what the hook would do with the command that is being tried
 * @property {number} used
 * @property {number} limit
 * @property {boolean} holds
 * @property {string} mode
 * @property {import('./problem.js').Unloaded} unloaded
 */

/** @type {import('./place.js').View} */
export const rulesView = {
  tools({ task, query, windows, visit }) {
    const dialect = h('input', {
      id: 'windows', type: 'checkbox', defaultChecked: windows !== '',
      onchange: ({ target }) => adjust({ windows: /** @type {HTMLInputElement} */ (target).checked ? 'yes' : '' }),
    })
    const box = { id: 'try', className: 'grow', placeholder: t.tryCommand, defaultValue: query, spellcheck: false }
    return h('div', { key: `rules ${visit}`, className: 'row' },
      searchBox(box, (text) => adjust({ query: text })),
      h('label', {}, dialect, ' ', t.asWindows),
      button('add', t.addRule, () => add(task, { rule: true }), { className: 'primary' }))
  },

  async load({ task, query, windows }) {
    /** @type {Rules} */
    const { guides, trial, used, limit, holds, mode, unloaded } = await call('rules', { task, query, windows: windows !== '' })
    const entries = guides.map(({ entry }) => entry)
    const [rules, others] = [entries.filter(({ rule }) => rule), entries.filter(({ rule }) => !rule)]
    const usage = t.usage(formatNumber(used), formatNumber(limit))
    const cards = (/** @type {Entry[]} */ entries) => entries.map((entry) => card(entry.from ?? task, entry))
    const content = [
      h('div', { id: 'verdict', role: 'status' }, ...(trial ? verdict(trial.held) : [])),
      mode === 'off' && h('p', { className: 'warning' }, t.modes.off),
      !holds && h('p', { className: 'warning' }, t.holdsOff),
      ...unloadedLines(unloaded),
      h('section', { id: 'rules' },
        h('div', { className: 'row' }, h('h2', {}, t.views.rules), h('small', {}, t.rulesHelp)),
        h('meter', { max: limit, low: 0.75 * limit, high: 0.9 * limit, optimum: 0, value: used, ariaLabel: usage }),
        h('small', {}, usage),
        used > limit && h('p', { className: 'warning' }, t.rulesOver),
        ...cards(rules)),
      others.length > 0 && h('section', { id: 'patterns' }, h('h2', {}, t.otherPatterns), ...cards(others)),
    ]
    return { content }
  },
}

/** @param {Entry[]} held each has only the patterns that match */
function verdict(held) {
  if (held.length === 0) return [h('p', { className: 'quiet' }, t.wouldRun)]
  return held.map(({ key, avoid = [] }) =>
    h('p', { className: 'guidance warning' }, t.wouldHold(key), ...avoid.map((pattern) => h('code', {}, pattern))))
}
