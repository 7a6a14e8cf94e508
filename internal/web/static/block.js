// The memory block, as the model gets it.

import { call } from './api.js'
import { h, tag } from './dom.js'
import { t } from './language.js'
import { problemLines } from './problem.js'

/** @typedef {{why: string, keys: string[], count: number}} Lack */

/** @type {import('./place.js').View} */
export const blockView = {
  async load({ task }) {
    /** @type {{text: string, lacks: Lack[], problems: import('./problem.js').Facts[]}} */
    const { text, lacks, problems } = await call('block', { task })
    const content = [
      h('p', { className: 'quiet' }, t.blockHelp(Array.from(text).length)),
      ...problemLines(problems),
      h('pre', { id: 'block', className: 'card' }, text),
      lacks.length + problems.length === 0 && h('p', {}, t.allShown),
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
