// The two notes files.

import { call, change } from './api.js'
import { conflict } from './difference.js'
import { h, storedText } from './dom.js'
import { ask } from './form.js'
import { formatNumber, t } from './language.js'
import { problemLines } from './problem.js'
import { button } from './steady.js'

/**
 * @typedef {object} File
 * @property {'memory' | 'user'} target
 * @property {string} name
 * @property {string[]} entries
 * @property {number} used
 * @property {number} limit
 * @property {import('./problem.js').Facts[]} problems
 */

/** @type {import('./place.js').View} */
export const notesView = {
  async load({ task }) {
    /** @type {{files: File[]}} */
    const { files } = await call('notes', {})
    return { content: [h('p', { className: 'quiet' }, t.notesHelp), ...files.map((file) => section(task, file))] }
  },
}

/** @param {string} target */
export const fileName = (target) => `${target.toUpperCase()}.md`

/**
 * A note has no key, so its first words name it.
 * @param {string} note
 */
function nameOf(note) {
  const characters = Array.from(note.replace(/\s+/g, ' '))
  return characters.slice(0, 40).join('') + (characters.length > 40 ? '…' : '')
}

/**
 * @param {string} task
 * @param {File} file
 */
function section(task, file) {
  const { target, name, entries, used, limit, problems } = file
  const title = [h('h2', {}, name), h('small', {}, t[target])]
  if (problems.length > 0) {
    return h('section', { id: target }, h('div', { className: 'row' }, ...title), ...problemLines(problems))
  }
  const usage = t.usage(formatNumber(used), formatNumber(limit))
  const scale = { max: limit, low: 0.75 * limit, high: 0.9 * limit, optimum: 0 }
  const adding = button('add', t.add, () => edit(task, target, ''), { ariaLabel: `${t.add}: ${name}` })
  return h('section', { id: target },
    h('div', { className: 'row' }, ...title, h('span', { className: 'end' }, adding)),
    h('meter', { ...scale, value: used, ariaLabel: `${name}: ${usage}` }),
    h('small', {}, usage),
    entries.length === 0 && h('p', { className: 'quiet' }, t.noNotes[target]),
    ...entries.map((note) => card(task, file, note)))
}

/**
 * @param {string} task
 * @param {File} file
 * @param {string} note
 */
function card(task, file, note) {
  const name = nameOf(note)
  const remove = () =>
    change('note', { task, target: file.target, action: 'remove', oldText: note }, () => t.didDelete(name))
  return h('article', { key: note, className: 'card row note', ariaLabel: name, tabIndex: -1 },
    storedText(note),
    h('span', { className: 'end' },
      button('edit', t.edit, () => edit(task, file.target, note), { ariaLabel: `${t.edit}: ${name}` }),
      button('delete', t.remove, remove, { className: 'danger', ariaLabel: `${t.remove}: ${name}` })))
}

/**
 * @param {string} task
 * @param {string} target
 * @param {string} note is empty for a new one
 */
export function edit(task, target, note) {
  /** @type {(oldText: string) => import('./form.js').Submit} */
  const saving = (oldText) => async ({ content }) => {
    await change('note', { task, target, oldText, content }, ({ written }) => (written ? t.didSave(nameOf(content)) : t.saysThatAlready))
    return { target, note: content.trim() }
  }
  ask({
    title: `${note ? t.edit : t.add}: ${fileName(target)}`,
    verb: t.save,
    fields: [{ name: 'content', label: t.content, value: note, type: 'textarea', rows: 7, required: true }],
    subject: { target, note },
    submit: saving(note),
    remedy({ kind, note: theirs }, { content }, { attempt }) {
      if (kind !== 'conflict') return undefined
      const overwrite = button('overwrite', theirs ? t.overwrite : t.saveAsNew, () => attempt(saving(theirs ?? '')))
      return conflict(theirs, content, overwrite)
    },
  })
}
