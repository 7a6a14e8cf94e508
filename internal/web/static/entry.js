// One entry: how it is described, and what can be done to it.

import { change } from './api.js'
import { conflict } from './difference.js'
import { h, tag } from './dom.js'
import { keepDraft } from './drafts.js'
import { ask } from './form.js'
import { formatDay, formatTime, t } from './language.js'
import { addressOf } from './place.js'
import { button } from './steady.js'

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {import('./drafts.js').Values} Values */

/**
 * Returns the marks that follow an entry's key.
 * @param {Entry} entry
 */
export function marks({ pinned, shared, expired, expiresAt, tags }) {
  return [
    pinned && tag('on', t.pinned),
    shared === true && tag('on', t.shared),
    Boolean(expiresAt) && tag(expired ? 'warn' : 'plain', (expired ? t.expired : t.expires)(formatDay(expiresAt))),
    ...tags.map((name) => tag('plain', name)),
  ]
}

/**
 * Returns the line under an entry's text.
 * @param {string} task
 * @param {Entry} entry
 */
export function particulars(task, { key, updatedAt, used, usedAt, shared, file, replaces }) {
  const facts = [
    formatTime(updatedAt) || t.noDate,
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
  const { key, content, pinned } = seen
  /** @type {(name: string, label: string, action: () => unknown, className?: string) => HTMLElement} */
  const named = (name, label, action, className = '') =>
    button(name, label, action, { className, ariaLabel: `${label}: ${key}` })
  const pin = () => change('amend', { task, seen, pinned: !pinned }, () => (pinned ? t.didUnpin : t.didPin)(key))
  return {
    pin: named('pin', pinned ? t.unpin : t.pin, pin),
    edit: named('edit', t.edit, () => edit(task, seen)),
    remove: named('delete', t.remove, () => change('forget', { task, seen }, () => t.didDelete(key)), 'danger'),
    confirm: (/** @type {string} */ label) =>
      named('confirm', label, () => change('amend', { task, seen, content }, () => t.didConfirm(key))),
  }
}

/** @param {number} [time] */
function isoDay(time) {
  return time ? new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10) : ''
}

/**
 * @param {Entry} [entry]
 * @returns {import('./form.js').Field[]}
 */
function fieldsOf(entry) {
  return [
    { name: 'key', label: t.key, value: entry?.key ?? '', required: true },
    {
      name: 'content', label: t.content, value: entry?.content ?? '', type: 'textarea', required: true,
      autofocus: Boolean(entry),
    },
    { name: 'tags', label: t.tags, value: entry?.tags.join(', ') ?? '' },
    { name: 'expires', label: t.expiry, value: isoDay(Number(entry?.expiresAt)), type: 'date' },
    { name: 'pinned', label: t.pinHelp, value: entry?.pinned ? 'yes' : '', type: 'checkbox' },
  ]
}

/**
 * Turns some of a form's values into a call's arguments.
 * @param {Partial<Values>} values
 */
function argumentsOf({ tags, pinned, ...texts }) {
  const list = tags?.split(/[,，、]/).map((name) => name.trim())
  return { ...texts, tags: list, pinned: pinned === undefined ? undefined : pinned !== '' }
}

/**
 * @param {string} task
 * @returns {import('./form.js').Submit}
 */
const adding = (task) => (values) => change('remember', { task, ...argumentsOf(values) }, () => t.didSave(values.key))

/** @param {string} task */
export function add(task) {
  ask({
    title: t.add, verb: t.save, fields: fieldsOf(), subject: { task }, submit: adding(task),
    remedy({ kind, entry }, { content }, { discard }) {
      if (kind !== 'taken' || !entry) return undefined
      const editInstead = () => {
        discard()
        keepDraft(subjectOf(task, entry), { content })
        edit(task, entry)
      }
      return [h('p', { className: 'error' }, t.exists(entry.key)), button('edit-existing', t.editExisting, editInstead)]
    },
  })
}

/**
 * Leaves out what changes without a write, such as an entry's use.
 * @param {string} task
 * @param {Entry} entry
 */
function subjectOf(task, { id, key, content, tags, pinned, updatedAt, expiresAt }) {
  return { task, entry: { id, key, content, tags, pinned, updatedAt, expiresAt } }
}

/**
 * Saves only what the person changes.
 * @param {string} task
 * @param {Entry} base
 */
export function edit(task, base) {
  /** @type {(seen: Entry) => import('./form.js').Submit} */
  const amending = (seen) => (values, changed) =>
    change('amend', { task, seen, ...argumentsOf(changed) }, () => t.didSave(values.key))
  ask({
    title: t.edit, verb: t.save, fields: fieldsOf(base), subject: subjectOf(task, base), submit: amending(base),
    remedy({ kind, entry }, values, { attempt }) {
      if (kind !== 'conflict') return undefined
      const overwrite = () => attempt(entry ? amending(entry) : adding(task))
      return conflict(entry?.content, values.content, button('overwrite', entry ? t.overwrite : t.saveAsNew, overwrite))
    },
  })
}
