// The rules and their budget, and what each pattern does and has done, with a box to try a command against them.

import { call } from './api.js'
import { h } from './dom.js'
import { add, listOf, merge } from './entry-form.js'
import { card } from './entry.js'
import { formatNumber, t } from './language.js'
import { adjust, refresh } from './place.js'
import { unloadedLines } from './problem.js'
import { say } from './status.js'
import { button, searchBox, unasked } from './steady.js'

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {{entry: Entry, inShort: boolean, spoke: number, followed: number}} Guide a rule, or an entry with patterns */
/** @typedef {Partial<Record<'on' | 'with' | 'without' | 'before' | 'then', [string, string][]>>} Parts of a pattern */
/** @typedef {{held: Entry[], due: Entry[]}} Trial each entry has only the patterns that match */
/** @typedef {{sessions: number, patterns: {pattern: string, times: number, asked: number, examples: string[]}[]}} Replay */

/**
 * @typedef {object} Rules
 * @property {Guide[]} guides
 * @property {Record<string, Parts>} parts of each pattern that can be read
 * @property {Trial} [trial]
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
    const { guides, parts, trial, used, limit, holds, mode, unloaded } = await call('rules', { task, query, windows: windows !== '' })
    const [rules, others] = [guides.filter(({ entry }) => entry.rule), guides.filter(({ entry }) => !entry.rule)]
    const [usage, replay] = [t.usage(formatNumber(used), formatNumber(limit)), replayOf(task, Object.keys(parts))]
    const own = rules.map(({ entry }) => entry).filter(({ from, shared }) => !from && !shared)
    const cards = (/** @type {Guide[]} */ some) => some.map(({ entry, inShort, spoke, followed }) => card(entry.from ?? task, entry, {
      head: [own.length > 1 && own.includes(entry) && mergeButton(task, entry, own)],
      body: [
        inShort && h('p', { className: 'warning in-short' }, t.shownInShort),
        ...listOf(entry.avoid).map((pattern) => explained(pattern, parts[pattern], replay)),
        listOf(entry.avoid).length > 0 && h('p', { className: 'spoke' }, t.spoke(spoke, followed)),
      ],
    }))
    const content = [
      h('div', { id: 'verdict', role: 'status' }, ...(trial ? verdict(trial) : [])),
      mode === 'off' && h('p', { className: 'warning' }, t.modes.off),
      !holds && h('p', { className: 'warning' }, t.holdsOff),
      ...unloadedLines(unloaded),
      h('section', { id: 'rules' },
        h('div', { className: 'row' }, h('h2', {}, t.views.rules), h('small', {}, t.rulesHelp)),
        h('meter', { max: limit, low: 0.75 * limit, high: 0.9 * limit, optimum: 0, value: used, ariaLabel: usage }),
        h('small', {}, usage),
        used > limit && h('p', { className: 'warning' }, t.rulesOver),
        rules.length === 0 && h('p', { className: 'quiet' }, t.noRules),
        ...cards(rules)),
      others.length > 0 && h('section', { id: 'patterns' }, h('h2', {}, t.otherPatterns), ...cards(others)),
    ]
    return { content }
  },
}

/** The last replay that was asked for. @type {{question: string, answer?: Replay}} */
let latest = { question: '' }

/**
 * Returns the replay of some patterns, once it has come. It reads every past session, so the view does not wait for it.
 * @param {string} task
 * @param {string[]} patterns
 */
function replayOf(task, patterns) {
  const question = JSON.stringify([task, patterns])
  if (question !== latest.question) {
    const asked = (latest = { question, answer: undefined })
    // Where no past session can be read, there is nothing to show.
    if (patterns.length > 0) call('replay', { task }).then((answer) => ((asked.answer = answer), refresh(unasked)), () => {})
  }
  return latest.answer
}

/**
 * @param {string} pattern
 * @param {Parts} [parts]
 * @param {Replay} [replay]
 */
function explained(pattern, parts, replay) {
  const past = replay?.patterns.find((result) => result.pattern === pattern)
  const counts = replay && past && replay.sessions > 0 && t.replayed(replay.sessions, past.times, parts?.then && past.asked)
  const examples = past?.examples.map((example) => h('small', { className: 'detail' }, example)) ?? []
  return h('div', { key: pattern, className: 'pattern' },
    h('p', {}, parts ? t.meaning(parts) : t.reasons.pattern('')),
    h('code', {}, pattern),
    counts && (examples.length > 0 ? h('details', {}, h('summary', {}, counts), ...examples) : h('p', { className: 'quiet' }, counts)))
}

/** The ID of the rule that waits for another to be merged with. */
let chosen = ''

/**
 * @param {string} task
 * @param {Entry} entry
 * @param {Entry[]} rules
 */
function mergeButton(task, entry, rules) {
  const choose = () => {
    const first = rules.find(({ id }) => id === chosen)
    chosen = first ? '' : entry.id
    if (!first) say(t.chooseOther(entry.key))
    else if (first !== entry) merge(task, first, entry)
    return refresh()
  }
  return button('merge', t.merge, choose, { ariaLabel: `${t.merge}: ${entry.key}`, ariaPressed: String(chosen === entry.id) })
}

/** @param {Trial} trial */
function verdict({ held, due }) {
  /** @type {(entries: Entry[], words: (key: string) => string) => HTMLElement[]} */
  const lines = (entries, words) => entries.map(({ key, avoid = [] }) =>
    h('p', { className: 'guidance warning' }, words(key), ...avoid.map((pattern) => h('code', {}, pattern))))
  const all = [...lines(held, t.wouldHold), ...lines(due, t.wouldOwe)]
  return all.length > 0 ? all : [h('p', { className: 'quiet' }, t.wouldRun)]
}
