// What may be out of date, each with its remedies.

import { call, change } from './api.js'
import { marked } from './difference.js'
import { h, storedText, tag } from './dom.js'
import { listOf, merge } from './entry-form.js'
import { actions, guidance, marks, particulars } from './entry.js'
import { t } from './language.js'
import { unloadedLines } from './problem.js'
import { button } from './steady.js'

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {{task: string, kind: string, paths: string[], entries: Entry[]}} Finding its entry in doubt comes first */

const PAIRS = ['similar', 'conflict']

/** @type {import('./place.js').View} */
export const reviewView = {
  async load({ task, limit }) {
    /** @type {{findings: Finding[], total: number, noProject: boolean, unloaded: import('./problem.js').Unloaded}} */
    const { findings, total, noProject, unloaded } = await call('review', { task, limit })
    const summary = h('p', { id: 'summary', className: 'quiet' }, total > 0 ? t.findings(total) : t.noFindings)
    const cards = findings.filter(({ entries }) => entries.length > 0).map((finding) => findingCard(finding))
    const skipped = [noProject && h('p', { id: 'unchecked', className: 'warning' }, t.noProject), ...unloadedLines(unloaded)]
    return { content: [summary, ...skipped, ...cards], more: total > findings.length }
  },
}

/** @param {Finding} finding */
export function findingCard({ task, kind, paths, entries }) {
  const [doubted, second] = entries
  const sides = entries.map((entry, i) => {
    const other = entries.length === 2 ? entries[1 - i] : undefined
    return h('div', { key: entry.id, className: 'side' },
      h('div', { className: 'row' }, h('h2', {}, entry.key), ...marks(entry)),
      other ? marked(entry.content, other.content) : storedText(entry.content),
      ...guidance(entry),
      particulars(task, entry),
      h('div', { className: 'row' }, ...remedies(task, kind, entry, other)))
  })
  const keepsBoth = PAIRS.includes(kind) && second !== undefined && !(doubted.shared && second.shared)
  const head = h('div', { className: 'row' },
    tag('warn', t.kinds[kind]),
    task === '*' && tag('plain', t.everywhere),
    h('span', { className: 'grow' }, t.reasons[kind](paths.join(', '))),
    keepsBoth && h('span', { className: 'end' }, actions(task, doubted).settle(t.keepBoth, kind, second)))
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
  const { pin, edit, remove, settle } = actions(task, entry)
  if (PAIRS.includes(kind) && other) {
    const lost = listOf(other.avoid).filter((pattern) => !listOf(entry.avoid).includes(pattern))
    const done = () => [
      t.didReplace(entry.key, other.key), lost.length > 0 && t.patternsGone(lost.join('; ')),
      kind !== 'conflict' && other.rule && !entry.rule && t.ruleGone(entry.key),
    ].filter(Boolean).join(' ')
    const replace = () => entry.shared
      ? change('forget', { task, seen: other }, done)
      : change('replace', { task, seen: entry, other }, done)
    const ariaLabel = `${t.keepOnlyThis}: ${entry.key}`
    if (other.shared) return entry.shared ? [] : [edit]
    const merging = button('merge', t.merge, () => merge(task, entry, other), { ariaLabel: `${t.merge}: ${entry.key}` })
    return [button('replace', t.keepOnlyThis, replace, { ariaLabel }), kind === 'similar' && !entry.shared && merging]
  }
  if (entry.shared) return []
  if (kind === 'evicted-next') return [pin]
  return ['gone', 'changed', 'expired', 'branch', 'unused'].includes(kind) ? [settle(t.stillHolds, kind), edit, remove] : [edit, remove]
}
