// The memory block, as the model gets it.

import { call } from './api.js'
import { h } from './dom.js'
import { t } from './language.js'

/** @param {import('./api.js').Page} page */
export async function blockView(page) {
  /** @type {{text: string, leftOut: string[], leftOutCount: number}} */
  const { text, leftOut, leftOutCount } = await call('block', { task: page.task })
  const unlisted = leftOutCount - leftOut.length
  const keys = leftOut.map((key) => h('span', { className: 'tag' }, key))
  const content = [
    h('p', { className: 'quiet' }, t.blockHelp),
    h('pre', { id: 'block', className: 'card' }, text),
    h('p', {}, leftOutCount > 0 ? t.leftOut(leftOutCount) : t.allShown),
    h('div', { id: 'left-out', className: 'row' }, ...keys, unlisted > 0 && h('small', {}, t.andMore(unlisted))),
  ]
  return { more: false, content }
}
