// The two notes files.

import { call, change } from './api.js'
import { announce, ask, button, h } from './dom.js'
import { language, t } from './language.js'

/** @typedef {import('./api.js').Page} Page */
/** @typedef {{target: 'memory' | 'user', name: string, entries: string[], used: number, limit: number, error?: string}} File */

/** @param {Page} page */
export async function notesView(page) {
  /** @type {File[]} */
  const files = await call('notes', {})
  return { more: false, content: [h('p', { className: 'quiet' }, t.notesHelp), ...files.map((file) => section(page, file))] }
}

/**
 * @param {Page} page
 * @param {File} file
 */
function section(page, { target, name, entries, used, limit, error }) {
  const title = [h('h2', {}, name), h('small', {}, t[target])]
  if (error) return h('section', {}, h('div', { className: 'row' }, ...title), h('p', { className: 'error' }, error))

  /** @param {string} [oldText] */
  const edit = (oldText) => {
    const content = h('textarea', { id: 'content', required: true, rows: 7, value: oldText ?? '' })
    const save = () => change(page, 'note', { target, oldText, content: content.value })
    ask(`${oldText ? t.edit : t.add}: ${name}`, t.save, [h('label', {}, t.content, content)], save)
  }
  const cards = entries.map((oldText, i) => {
    const remove = () => change(page, 'note', { target, action: 'remove', oldText }).then(() => announce(t.deleted))
    const buttons = [button(`edit-${target}-${i}`, t.edit, () => edit(oldText)), button(`delete-${target}-${i}`, t.remove, remove, 'danger')]
    return h('article', { className: 'card row' }, h('p', { className: 'text grow' }, oldText), h('span', { className: 'end' }, ...buttons))
  })
  const usage = t.usage(used.toLocaleString(language), limit.toLocaleString(language))
  return h('section', {},
    h('div', { className: 'row' }, ...title, h('span', { className: 'end' }, button(`add-${target}`, t.add, () => edit()))),
    h('meter', { max: limit, low: 0.75 * limit, high: 0.9 * limit, optimum: 0, value: used, ariaLabel: `${name}: ${usage}` }),
    h('small', {}, usage),
    ...cards)
}
