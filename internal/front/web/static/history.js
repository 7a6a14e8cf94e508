// The changes to a task and the notes.

import { call, change, undoButton } from './api.js'
import { h, storedText, tag } from './dom.js'
import { guidance, marks } from './entry.js'
import { formatTime, t } from './language.js'
import { fileName } from './notes.js'
import { addressOf, adjust } from './place.js'
import { button, searchBox } from './steady.js'
import { taskName } from './tasks.js'

/** @typedef {import('./api.js').Entry} Entry */
/** @typedef {import('./place.js').Place} Place */

/**
 * @typedef {object} Change
 * @property {string} id
 * @property {string} time
 * @property {string} action
 * @property {string} taskId is empty for the notes
 * @property {string} target
 * @property {string} client
 * @property {string} session
 * @property {string} token
 * @property {boolean} undone
 * @property {{before?: Entry, after?: Entry}[]} edits
 * @property {{before?: string, after?: string}[]} notes
 * @property {{before: string, after: string}} [title]
 * @property {number} omitted
 */

/** @type {import('./place.js').View} */
export const historyView = {
  tools({ key, visit }) {
    const box = { id: 'history-key', className: 'grow', placeholder: t.onlyKey, defaultValue: key }
    return h('div', { key: `history ${visit}`, className: 'row' }, searchBox(box, (text) => adjust({ key: text })))
  },

  async load(place) {
    const { task, key, limit } = place
    /** @type {{changes: Change[], total: number}} */
    const { changes, total } = await call('history', { task, key, limit })
    const cards = changes.map((record) => card(place, record))
    return { content: total > 0 ? cards : [h('p', { className: 'quiet' }, key ? t.noHistory : t.noChanges)], more: total > changes.length }
  },
}

/**
 * @param {Place} place
 * @param {Change} record
 */
function card(place, record) {
  const { id, time, action, taskId, target, client, session, token, undone, edits, notes, title, omitted } = record
  const where = taskName(taskId) || (target ? fileName(target) : t.views.notes)
  const who = [Object.hasOwn(t.clients, client) ? t.clients[client] : client, token && t.token(token), session && t.session(session)]
  const label = t.actions[action] ?? action
  // Narrowed to one key, a card shows only a part of what Undo would take back.
  const canUndo = action !== 'purge' && !place.key
  const head = h('div', { className: 'row' },
    tag('on', label),
    h('small', { className: 'grow' }, [where, ...who, formatTime(time)].filter(Boolean).join(' · ')),
    h('span', { className: 'end' }, undone ? tag('plain', t.undone) : canUndo && undoButton(place.task, id)))
  return h('article', { key: id, className: 'card', ariaLabel: `${label}: ${formatTime(time)}`, tabIndex: -1 },
    head,
    action === 'purge' && h('p', { className: 'text' }, t.purged),
    title && h('div', {}, h('h2', {}, t.title), ...versions(title.before, title.after)),
    ...edits.map((edit) => entryEdit(place, record, edit)),
    ...notes.flatMap(({ before, after }) => versions(before, after)),
    omitted > 0 && h('small', {}, t.andMore(omitted)))
}

/**
 * @param {string} [before]
 * @param {string} [after]
 */
function versions(before, after) {
  return [before && h('del', {}, storedText(before)), after && h('ins', {}, storedText(after))]
}

/**
 * @param {Place} place
 * @param {Change} record
 * @param {{before?: Entry, after?: Entry}} edit
 */
function entryEdit({ task, key: narrowed }, { id, taskId }, { before, after }) {
  const { key } = /** @type {Entry} */ (after ?? before)
  const restore = () => change('restore', { task: taskId, id, key: before?.key }, () => t.didRestore(key))
  const canRestore = narrowed !== '' && before !== undefined && before.content !== after?.content
  /** @type {(name: 'del' | 'ins', entry?: Entry) => import('./dom.js').Child} */
  const version = (name, entry) => entry && h(name, {}, storedText(entry.content), ...guidance(entry), ...marks(entry))
  return h('div', { className: 'edit' },
    h('div', { className: 'row' },
      h('h2', {}, h('a', { href: addressOf({ task, view: 'history', key }) }, key)),
      canRestore && h('span', { className: 'end' }, button('restore', t.restore, restore))),
    version('del', before),
    version('ins', after))
}
