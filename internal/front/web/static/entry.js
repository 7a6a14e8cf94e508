// One entry: how it is described, and what can be done to it.

import { change } from './api.js'
import { h, storedText, tag } from './dom.js'
import { edit, listOf } from './entry-form.js'
import { formatDay, formatIsoDay, formatTime, isoExpiry, t } from './language.js'
import { addressOf } from './place.js'
import { button } from './steady.js'
import { taskName } from './tasks.js'

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {import('./dom.js').Child} Child */

/**
 * Returns the marks that follow an entry's key.
 * @param {Entry} entry
 */
export function marks({ rule, pinned, shared, expired, expiresAt, tags }) {
  const day = formatIsoDay(isoExpiry(Number(expiresAt)))
  return [
    rule === true && tag('on', t.rule),
    pinned && tag('on', t.pinned),
    shared === true && tag('on', t.shared),
    day !== '' && tag(expired ? 'warn' : 'plain', (expired ? t.expired : t.expires)(day)),
    ...tags.map((name) => tag('plain', name)),
  ]
}

/**
 * Returns the lines that say when and how an entry is put in front of a model.
 * @param {Entry} entry
 */
export function guidance({ summary, paths, avoid }) {
  /** @type {(label: string, values: string[]) => Child} */
  const line = (label, values) =>
    values.length > 0 && h('p', { className: 'guidance' }, h('small', {}, label), ...values.map((value) => h('code', {}, value)))
  return [
    typeof summary === 'string' && h('p', { className: 'guidance' }, h('small', {}, t.inShort), summary),
    line(t.offeredOn, listOf(paths)),
    line(t.patterns, listOf(avoid)),
  ]
}

/**
 * Returns the line under an entry's text.
 * @param {string} task
 * @param {Entry} entry
 */
export function particulars(task, { key, updatedAt, used, usedAt, shared, file, replaces, importedFrom, branch, folder }) {
  const facts = [
    formatTime(updatedAt) || t.noDate,
    importedFrom && t.importedFrom(importedFrom),
    branch && t.onBranch(branch),
    folder && t.inFolder(folder),
    used !== undefined && (used > 0 ? t.used(used, formatDay(usedAt)) : t.unused),
    Array.isArray(replaces) && t.replaces(replaces.join(', ')),
    shared === true && t.sharedIn(file ?? ''),
  ]
  const href = addressOf({ task, view: 'history', key })
  const history = shared ? [] : [' · ', h('a', { href, ariaLabel: `${t.views.history}: ${key}` }, t.views.history)]
  return h('small', { className: 'particulars' }, facts.filter(Boolean).join(' · '), ...history)
}

/**
 * @param {string} task
 * @param {Entry} seen
 */
export function actions(task, seen) {
  const { key, pinned } = seen
  /** @type {(name: string, label: string, action: () => unknown, className?: string) => HTMLElement} */
  const named = (name, label, action, className = '') =>
    button(name, label, action, { className, ariaLabel: `${label}: ${key}` })
  const pin = () => change('amend', { task, seen, pinned: !pinned }, () => (pinned ? t.didUnpin : t.didPin)(key))
  return {
    pin: named('pin', pinned ? t.unpin : t.pin, pin),
    edit: named('edit', t.edit, () => edit(task, seen)),
    remove: named('delete', t.remove, () => change('forget', { task, seen }, () => t.didDelete(key)), 'danger'),
    /** @type {(label: string, kind: string, other?: Entry) => HTMLElement} */
    settle: (label, kind, other) => named('confirm', label, () =>
      change('settle', { task, seen, kind, other }, () => (other ? t.didKeepBoth(key, other.key) : t.didConfirm(key)))),
  }
}

/**
 * @param {string} task the one that has the entry
 * @param {Entry} entry
 * @param {{head?: Child[], body?: Child[]}} [more] The body stands in for the line of patterns.
 */
export function card(task, entry, more = {}) {
  const { id, key, content, newer, gone, changed, taskId, from } = entry
  const { pin, edit, remove } = actions(task, entry)
  const head = h('div', { className: 'row' },
    (taskId ?? from) !== undefined && h('a', { className: 'tag plain', href: addressOf({ task }) }, taskName(task)),
    h('h2', {}, key),
    ...marks(entry),
    entry.shared !== true && h('span', { className: 'end' }, ...(more.head ?? []), pin, edit, remove))
  const doubts = [newer && t.newer(newer.join(', ')), gone && t.gone(gone.join(', ')), changed && t.reasons.changed('')]
  const toReview = h('a', { href: addressOf({ task, view: 'review' }) }, t.views.review)
  return h('article', { key: `${task} ${id}`, className: 'card', ariaLabel: key, tabIndex: -1 },
    head,
    storedText(content),
    ...guidance(more.body ? { ...entry, avoid: [] } : entry),
    ...(more.body ?? []),
    doubts.some(Boolean) && h('p', { className: 'warning' }, `${doubts.filter(Boolean).join(' ')} `, toReview),
    particulars(task, entry))
}
