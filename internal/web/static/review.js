// What may be out of date, each with its remedies.

import { call, change } from './api.js'
import { marked } from './difference.js'
import { h, storedText, tag } from './dom.js'
import { actions, marks, particulars } from './entry.js'
import { t } from './language.js'
import { button } from './steady.js'

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {{kind: string, paths: string[], entries: Entry[]}} Finding its entry in doubt comes first */

/** @type {import('./place.js').View} */
export const reviewView = {
  async load({ task, limit }) {
    /** @type {{findings: Finding[], total: number}} */
    const { findings, total } = await call('review', { task, limit })
    const summary = h('p', { id: 'summary', className: 'quiet' }, total > 0 ? t.findings(total) : t.noFindings)
    const cards = findings.filter(({ entries }) => entries.length > 0).map((finding) => card(task, finding))
    return { content: [summary, ...cards], more: total > findings.length }
  },
}

/**
 * @param {string} task
 * @param {Finding} finding
 */
function card(task, { kind, paths, entries }) {
  const [doubted] = entries
  const sides = entries.map((entry, i) => {
    const other = entries.length === 2 ? entries[1 - i] : undefined
    return h('div', { key: entry.id, className: 'side' },
      h('div', { className: 'row' }, h('h2', {}, entry.key), ...marks(entry)),
      other ? marked(entry.content, other.content) : storedText(entry.content),
      particulars(task, entry),
      h('div', { className: 'row' }, ...remedies(task, kind, entry, other)))
  })
  const keepsBoth = kind === 'similar' && !doubted.shared
  const head = h('div', { className: 'row' },
    tag('warn', t.kinds[kind]),
    h('span', { className: 'grow' }, t.reasons[kind](paths.join(', '))),
    keepsBoth && h('span', { className: 'end' }, actions(task, doubted).confirm(t.keepBoth)))
  const key = [kind, ...entries.map(({ id }) => id)].join(' ')
  return h('article', { key, className: `card ${kind}`, ariaLabel: `${t.kinds[kind]}: ${doubted.key}`, tabIndex: -1 },
    head, h('div', { className: 'sides' }, ...sides))
}

/**
 * A shared entry is changed in its file, and so can only outlive a private one.
 * @param {string} task
 * @param {string} kind
 * @param {Entry} entry
 * @param {Entry} [other]
 */
function remedies(task, kind, entry, other) {
  const { pin, edit, remove, confirm } = actions(task, entry)
  if (kind === 'similar' && other) {
    const done = () => t.didReplace(entry.key, other.key)
    const replace = () => entry.shared
      ? change('forget', { task, seen: other }, done)
      : change('replace', { task, seen: entry, other }, done)
    const ariaLabel = `${t.keepOnlyThis}: ${entry.key}`
    return other.shared ? (entry.shared ? [] : [edit]) : [button('replace', t.keepOnlyThis, replace, { ariaLabel })]
  }
  if (entry.shared) return []
  if (kind === 'evicted-next') return [pin]
  return ['gone', 'expired', 'branch', 'unused'].includes(kind) ? [confirm(t.stillHolds), edit, remove] : [edit, remove]
}
