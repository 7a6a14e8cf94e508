// The changes to a task and the notes.

import { call, change } from './api.js'
import { announce, button, h } from './dom.js'
import { formatTime, t } from './language.js'

/** @typedef {import('./api.js').Page} Page */
/** @typedef {{key?: string, before: string, after: string}} Difference */
/** @typedef {{id: string, time: string, action: string, taskId?: string, target?: string, client: string, undone: boolean, differences: Difference[]}} Change */

/** @param {Page} page */
export async function historyView(page) {
  /** @type {{changes: {change: Change, omitted: number}[], more: boolean}} */
  const { changes, more } = await call('history', { task: page.task, limit: page.limit })
  const cards = changes.map((item) => card(page, item.change, item.omitted))
  return { more, content: cards.length > 0 ? cards : [h('p', { className: 'quiet' }, t.noHistory)] }
}

/**
 * @param {Page} page
 * @param {Change} record
 * @param {number} omitted
 */
function card(page, { id, time, action, taskId, target, client, undone, differences }, omitted) {
  const takeBack = async () => {
    const { kept } = await change(page, 'undo', { id })
    if (kept.length > 0) announce(t.kept(kept.join(', ')))
  }
  const undo = undone ? h('span', { className: 'tag' }, t.undone) : button(`undo-${id}`, t.undo, takeBack)
  const where = taskId ?? `${target?.toUpperCase() ?? '*'}.md`
  const head = h('div', { className: 'row' },
    h('span', { className: 'tag on' }, t.actions[action] ?? action),
    h('small', {}, [where, client, formatTime(time)].join(' · ')),
    h('span', { className: 'end' }, action !== 'purge' && undo))
  const body = differences.flatMap(({ key, before, after }) => [
    key !== undefined && h('h2', { className: 'text' }, key),
    before !== '' && h('del', { className: 'text' }, before),
    after !== '' && h('ins', { className: 'text' }, after),
  ])
  return h('article', { className: 'card' }, head, ...body, omitted > 0 && h('small', {}, t.andMore(omitted)))
}
