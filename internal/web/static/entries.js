// A task's entries.

import { Conflict, call, change } from './api.js'
import { announce, ask, button, h } from './dom.js'
import { formatTime, t } from './language.js'

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {import('./api.js').Page} Page */

/**
 * The search box stays in place while its results change.
 * @param {Page} page
 * @param {(query: string) => void} search
 */
export function entryTools(page, search) {
  const box = h('input', { id: 'search', type: 'search', className: 'grow', placeholder: t.search, ariaLabel: t.search })
  let typing = 0
  box.oninput = () => {
    clearTimeout(typing)
    typing = window.setTimeout(() => search(box.value), 80)
  }
  /** @type {(id: string, verb: string) => HTMLElement} */
  const clearing = (id, verb) => {
    const submit = () => change(page, 'clear', { delete: id === 'delete-vault' })
    return button(id, verb, () => ask(`${verb}: ${page.task}`, verb, [h('p', {}, t.undoable)], submit), 'danger')
  }
  return h('div', { className: 'row' }, box, button('add', t.add, () => edit(page), 'primary'), clearing('clear', t.clear), clearing('delete-vault', t.deleteVault))
}

/** @param {Page} page */
export async function entriesView(page) {
  /** @type {{entries: Entry[], more: boolean, total: number, notice: string}} */
  const { entries, more, total, notice } = await call('entries', { task: page.task, query: page.query, limit: page.limit })
  const summary = entries.length > 0 ? t.count(total) : total > 0 ? t.noMatch : t.empty
  return { more, content: [h('p', { className: 'quiet' }, `${summary} ${notice}`), ...entries.map((entry) => card(page, entry))] }
}

/**
 * @param {Page} page
 * @param {Entry} entry
 */
function card(page, entry) {
  const { key, pinned } = entry
  const id = encodeURIComponent(key)
  const forget = () => change(page, 'forget', { key, seen: entry }).then(() => announce(t.deleted))
  const buttons = h('span', { className: 'end' },
    button(`pin-${id}`, pinned ? t.unpin : t.pin, () => change(page, 'pin', { key, pinned: !pinned })),
    button(`edit-${id}`, t.edit, () => edit(page, entry)),
    button(`delete-${id}`, t.remove, forget, 'danger'))
  const head = h('div', { className: 'row' },
    h('h2', {}, key),
    pinned && h('span', { className: 'tag on' }, t.pinned),
    ...entry.tags.map((tag) => h('span', { className: 'tag' }, tag)),
    h('small', {}, formatTime(entry.updatedAt)),
    buttons)
  return h('article', { className: 'card', ariaLabel: key }, head, h('p', { className: 'text' }, entry.content))
}

/**
 * @param {Page} page
 * @param {Entry} [entry]
 */
function edit(page, entry) {
  const oldTags = entry?.tags.join(', ') ?? ''
  const key = h('input', { id: 'key', required: true, readOnly: Boolean(entry), value: entry?.key ?? '' })
  const content = h('textarea', { id: 'content', required: true, rows: 7, autofocus: Boolean(entry), value: entry?.content ?? '' })
  const tags = h('input', { id: 'tags', value: oldTags })
  const pinned = h('input', { id: 'pinned', type: 'checkbox', checked: entry?.pinned ?? false })
  const fields = [h('label', {}, t.key, key), h('label', {}, t.content, content), h('label', {}, t.tags, tags), h('label', {}, pinned, ' ', t.pinHelp)]
  let seen = entry
  ask(entry ? t.edit : t.add, t.save, fields, async () => {
    // A stored tag may hold a comma, so tags that were not touched are not split.
    const list = entry && tags.value === oldTags ? entry.tags : tags.value.split(/[,，、]/)
    try {
      const { evicted } = await change(page, 'remember', { key: key.value, content: content.value, tags: list, pinned: pinned.checked, seen })
      if (evicted.length > 0) announce(t.evicted(evicted.join(', ')))
    } catch (error) {
      if (error instanceof Conflict) {
        seen = error.entry
        error.message += `\n${t.saveAgain}`
      }
      throw error
    }
  })
}
