// The memory block, as the model gets it.

import { call } from './api.js'
import { h, tag } from './dom.js'
import { t } from './language.js'
import { problemLines, unloadedLines } from './problem.js'

/** @typedef {{why: string, keys: string[], count: number}} Lack */

/**
 * @typedef {object} Block
 * @property {boolean} [isOff] comes alone
 * @property {boolean} isShrunk
 * @property {string} text
 * @property {Lack[]} [lacks]
 * @property {import('./problem.js').Facts[]} problems
 * @property {import('./problem.js').Unloaded} [unloaded]
 */

/** @type {import('./place.js').View} */
export const blockView = {
  async load({ task }) {
    /** @type {Block} */
    const { isOff, isShrunk, text, lacks = [], problems, unloaded } = await call('block', { task })
    if (isOff) return { content: [h('p', { className: 'warning' }, t.modes.off)] }
    const doubts = [...problemLines(problems), ...unloadedLines(unloaded)]
    const content = [
      h('p', { className: 'quiet' }, t.blockHelp(Array.from(text).length)),
      ...doubts,
      isShrunk && h('p', { className: 'warning' }, t.shrunk),
      h('pre', { id: 'block', className: 'card' }, text),
      !isShrunk && lacks.length + doubts.length === 0 && h('p', {}, t.allShown),
      ...lacks.map(lack),
    ]
    return { content }
  },
}

/** @param {Lack} lacking */
function lack({ why, keys, count }) {
  const more = count > keys.length && h('small', {}, t.andMore(count - keys.length))
  return h('section', { id: `lack-${why}` },
    h('p', {}, t.lacks[why](count)),
    h('div', { className: 'row' }, ...keys.map((key) => tag('plain', key)), more))
}
