// The form that adds or edits an entry.

import { change } from './api.js'
import { conflict, sideBySide } from './difference.js'
import { h } from './dom.js'
import { keepDraft } from './drafts.js'
import { ask } from './form.js'
import { isoExpiry, t } from './language.js'
import { button } from './steady.js'

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {import('./drafts.js').Values} Values */
/** @typedef {import('./form.js').Submit} Submit */

/**
 * A file that was made by hand may use a field's name for something else.
 * @param {unknown} value
 * @returns {string[]}
 */
export const listOf = (value) => (Array.isArray(value) ? value.map(String) : [])

/**
 * A tag that has a comma stands in double quotes, as in CSV.
 * @param {string[]} tags
 */
const joinTags = (tags) => tags.map((name) => (/[,，、"]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(', ')

/** @param {string} text */
function splitTags(text) {
  const found = text.matchAll(/\s*"((?:[^"]|"")*)"\s*(?=[,，、]|$)|[^,，、]+/g)
  return Array.from(found, ([plain, quoted]) => quoted?.replaceAll('""', '"') ?? plain.trim())
}

/**
 * @param {Partial<Entry>} entry
 * @returns {import('./form.js').Field[]}
 */
function fieldsOf({ key = '', content = '', summary, rule, avoid, paths, tags = [], expiresAt, pinned }) {
  return [
    { name: 'key', label: t.key, value: key, required: true },
    { name: 'content', label: t.content, value: content, type: 'textarea', required: true, autofocus: key !== '' },
    { name: 'summary-text', label: t.summary, value: typeof summary === 'string' ? summary : '' },
    { name: 'rule', label: t.ruleHelp, value: rule === true ? 'yes' : '', type: 'checkbox' },
    { name: 'avoid', label: t.avoid, value: listOf(avoid).join('\n'), type: 'textarea', rows: 2, example: 'run git push --force' },
    { name: 'paths', label: t.paths, value: listOf(paths).join('\n'), type: 'textarea', rows: 2, example: 'api/**/*.go' },
    { name: 'tags', label: t.tags, value: joinTags(tags) },
    { name: 'expires', label: t.expiry, value: isoExpiry(Number(expiresAt)), type: 'date' },
    { name: 'pinned', label: t.pinHelp, value: pinned ? 'yes' : '', type: 'checkbox' },
  ]
}

/**
 * Turns some of a form's values into a call's arguments.
 * @param {Partial<Values>} values
 */
function argumentsOf({ 'summary-text': summary, rule, avoid, paths, tags, pinned, ...texts }) {
  const checked = (/** @type {string | undefined} */ value) => (value === undefined ? undefined : value !== '')
  return {
    ...texts, summary, rule: checked(rule), pinned: checked(pinned),
    avoid: avoid?.split('\n'), paths: paths?.split('\n'), tags: tags === undefined ? undefined : splitTags(tags),
  }
}

/**
 * Leaves out what changes without a write, such as an entry's use.
 * @param {string} task
 * @param {Entry} entry
 */
function subjectOf(task, { id, key, content, tags, pinned, updatedAt, expiresAt, rule, summary, paths, avoid }) {
  return { task, entry: { id, key, content, tags, pinned, updatedAt, expiresAt, rule, summary, paths, avoid } }
}

/**
 * @param {string} task
 * @returns {Submit}
 */
const adding = (task) => async (values) => {
  const { entry } = await change('remember', { task, ...argumentsOf(values) }, () => t.didSave(values.key))
  return subjectOf(task, entry)
}

/**
 * Returns the button that takes what has been typed to the form of another entry.
 * @param {string} task
 * @param {Entry} entry
 * @param {Values} typed
 * @param {() => void} discard closes the present form
 */
function editingInstead(task, entry, typed, discard) {
  const { tags, avoid, paths } = argumentsOf(typed)
  /** @type {(has: unknown, added: string[]) => string[]} */
  const both = (has, added) => [...new Set([...listOf(has), ...added])]
  const draft = {
    ...typed,
    ...(tags && { tags: joinTags(both(entry.tags, tags)) }),
    ...(avoid && { avoid: both(entry.avoid, avoid).join('\n') }),
    ...(paths && { paths: both(entry.paths, paths).join('\n') }),
    key: entry.key,
  }
  return button('edit-existing', t.editExisting, () => {
    discard()
    keepDraft(subjectOf(task, entry), draft)
    edit(task, entry)
  })
}

/**
 * @param {string} task
 * @param {Partial<Entry>} [preset]
 */
export function add(task, preset = {}) {
  ask({
    title: t.add, verb: t.save, fields: fieldsOf(preset), subject: { task }, submit: adding(task),
    remedy({ kind, entry }, values, { discard }) {
      if (kind !== 'taken' || !entry) return undefined
      const filled = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ''))
      return [
        h('p', { className: 'error' }, t.exists(entry.key)),
        sideBySide(entry.content, values.content),
        editingInstead(task, entry, filled, discard),
      ]
    },
  })
}

/**
 * Saves only what the person changes.
 * @param {string} task
 * @param {Entry} base
 */
export function edit(task, base) {
  /** @type {(seen: Entry) => Submit} */
  const amending = (seen) => async (values, changed) => {
    // A new text would otherwise drop the summary that the form shows.
    const sent = 'content' in changed ? { ...changed, 'summary-text': values['summary-text'] } : changed
    const { entry } = await change('amend', { task, seen, ...argumentsOf(sent) }, () => t.didSave(values.key))
    return subjectOf(task, entry)
  }
  ask({
    title: t.edit, verb: t.save, fields: fieldsOf(base), subject: subjectOf(task, base), submit: amending(base),
    remedy({ kind, entry }, values, { attempt, discard, changed }) {
      const saveAsNew = button('overwrite', t.saveAsNew, () => attempt(adding(task)))
      if (kind === 'replaced' && entry) {
        return [
          h('p', { className: 'error' }, `${t.problems.replaced({ kind, entry, detail: '' })} ${t.unchanged}`),
          sideBySide(entry.content, values.content),
          h('div', { className: 'row' }, editingInstead(task, entry, changed, discard), saveAsNew),
        ]
      }
      if (kind !== 'conflict') return undefined
      const overwrite = entry ? button('overwrite', t.overwrite, () => attempt(amending(entry))) : saveAsNew
      return conflict(entry?.content, values.content, overwrite)
    },
  })
}
