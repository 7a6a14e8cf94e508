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

/** @param {unknown[]} lists */
const both = (...lists) => [...new Set(lists.flatMap(listOf))]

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
    { name: 'rule', label: t.ruleHelp, value: rule === true ? 'yes' : '', type: 'checkbox' },
    {
      name: 'avoid', label: t.avoid, value: listOf(avoid).join('\n'), type: 'textarea', rows: 2, known: ['a pattern in avoid'],
      example: 'run git push --force\nedit src/** without run make lint',
    },
    { name: 'summary-text', label: t.summary, value: typeof summary === 'string' ? summary : '', rare: true, known: ['summary'] },
    {
      name: 'paths', label: t.paths, value: listOf(paths).join('\n'), type: 'textarea', rows: 2, rare: true, known: ['a path'],
      example: 'api/**/*.go',
    },
    { name: 'tags', label: t.tags, value: joinTags(tags), rare: true, known: ['a tag'] },
    { name: 'expires', label: t.expiry, value: isoExpiry(Number(expiresAt)), type: 'date', rare: true },
    { name: 'pinned', label: t.pinHelp, value: pinned ? 'yes' : '', type: 'checkbox', rare: true },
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
 * @param {Entry[]} [merged] go in the same change
 * @returns {Submit}
 */
const adding = (task, merged) => async (values) => {
  const { entry } = await change('remember', { task, merged, ...argumentsOf(values) }, () => t.didSave(values.key))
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
 * @param {Entry[]} [merged] are the entries whose place it takes
 */
export function add(task, preset, merged) {
  ask({
    title: merged ? t.merge : t.add, verb: t.save, explanation: merged && t.mergeHelp(merged.map(({ key }) => key).join(', ')),
    fields: fieldsOf(preset ?? {}), subject: { task, preset, merged }, submit: adding(task, merged),
    remedy({ kind, entry }, values, { discard }) {
      if (kind === 'conflict' && entry && merged) {
        const [a, b] = merged.map((seen) => (seen.key === entry.key ? entry : seen))
        const again = button('merge-again', t.mergeAgain, () => {
          discard()
          merge(task, a, b, values.content)
        })
        return conflict(entry.content, values.content, again)
      }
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
 * Opens the form of one entry with all that two have.
 * @param {string} task
 * @param {Entry} a
 * @param {Entry} b
 * @param {string} [content]
 */
export function merge(task, a, b, content = `${a.content}\n${b.content}`) {
  const lists = { tags: both(a.tags, b.tags), avoid: both(a.avoid, b.avoid), paths: both(a.paths, b.paths) }
  const expiresAt = a.expiresAt && b.expiresAt ? Math.max(a.expiresAt, b.expiresAt) : undefined
  const preset = { key: a.key, content, expiresAt, rule: a.rule || b.rule, pinned: a.pinned || b.pinned, ...lists }
  add(task, preset, [a, b])
}

/**
 * Returns the fields of an entry that cannot be merged, as one text.
 * @param {string} content
 * @param {string} [summary]
 * @param {string} [expiry]
 */
const unmergeable = (content, summary, expiry) =>
  [content, summary && `${t.inShort}: ${summary}`, expiry && t.expires(expiry)].filter(Boolean).join('\n')

/**
 * Saves only what the person changes.
 * @param {string} task
 * @param {Entry} base
 */
export function edit(task, base) {
  /** @type {(seen: Entry) => Submit} */
  const amending = (seen) => async (values, changed) => {
    const done = (/** @type {{entry: Entry}} */ { entry }) =>
      t.didSave(values.key) + (values['summary-text'] && !entry.summary ? ` ${t.summaryDropped}` : '')
    const { entry } = await change('amend', { task, seen, ...argumentsOf(changed) }, done)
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
      if (!entry) return conflict(undefined, values.content, saveAsNew)
      // Lists are still merged, so they must stay as the person saw them.
      const { content, summary, expiresAt } = entry
      const overwrite = button('overwrite', t.overwrite, () => attempt(amending({ ...base, content, summary, expiresAt })))
      const yours = unmergeable(values.content, changed['summary-text'], values.expires)
      return conflict(unmergeable(content, summary, isoExpiry(expiresAt)), yours, overwrite)
    },
  })
}
