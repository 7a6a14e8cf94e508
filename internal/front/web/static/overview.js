// How a task is set up, and what memory has done there.

import { call } from './api.js'
import { h } from './dom.js'
import { formatIsoDay, formatNumber, formatTime, t } from './language.js'
import { addressOf } from './place.js'
import { problemLines, unloadedLines } from './problem.js'
import { findingCard } from './review.js'
import { linkHint, taskName } from './tasks.js'

/** @typedef {{day: string, offered: number, opened: number, held: number}} Day */
/** @typedef {Record<typeof COUNTS[number], number> & {daily: Day[], entries: {key: string, count: number}[]}} Stats */

/**
 * @typedef {object} Sync
 * @property {string} place is empty while sync is off
 * @property {string} [syncedAt]
 * @property {string} [failure]
 * @property {string[]} problems
 * @property {{alone?: boolean, atHome?: boolean}[]} tasks has only this one
 */

/**
 * @typedef {object} Overview
 * @property {string} mode
 * @property {string[]} reads
 * @property {import('./problem.js').Unloaded} unloaded
 * @property {Stats} stats
 * @property {Sync} sync
 * @property {import('./problem.js').Facts[]} syncProblems
 * @property {import('./review.js').Finding[]} conflicts
 */

const CHARTED = /** @type {const} */ (['offered', 'opened', 'held'])
const COUNTS = /** @type {const} */ (['sessions', ...CHARTED, 'heeded', 'reminded', 'done', 'characters'])

/** @type {import('./place.js').View} */
export const overviewView = {
  async load({ task }) {
    /** @type {Overview} */
    const { mode, reads, unloaded, stats, sync, syncProblems, conflicts } = await call('overview', { task })
    const links = reads.map((other) => h('a', { className: 'tag plain', href: addressOf({ task: other }) }, taskName(other)))
    const content = [
      h('section', { id: 'stats' }, h('h2', {}, t.lastDays(stats.daily.length)), ...activity(task, stats)),
      h('section', { id: 'reach' },
        h('h2', {}, t.thisTask),
        h('p', { id: 'mode', className: mode === 'on' ? 'plain' : 'warning' }, t.modes[mode]),
        h('p', { id: 'reads', className: 'row' }, reads.length > 0 ? t.reads : t.readsNone, ...links),
        linkHint(task),
        ...unloadedLines(unloaded)),
      h('section', { id: 'sync' },
        h('h2', {}, t.sync),
        ...(syncProblems.length > 0 ? problemLines(syncProblems) : stateOf(sync)),
        ...conflicts.map(findingCard)),
    ]
    return { content }
  },
}

/**
 * @param {string} task
 * @param {Stats} stats
 */
function activity(task, stats) {
  const counts = COUNTS.map((name) =>
    h('div', { key: name, className: name }, h('strong', {}, formatNumber(stats[name])), h('small', {}, t.counts[name])))
  const most = stats.entries.map(({ key, count }) =>
    h('a', { className: 'tag plain', href: addressOf({ task, view: 'entries', query: key }) }, `${key} ${formatNumber(count)}×`))
  return [
    h('div', { className: 'counts' }, ...counts),
    chart(stats.daily),
    most.length > 0 && h('p', { className: 'row' }, t.didMost, ...most),
  ]
}

/** @param {Day[]} days */
function chart(days) {
  const total = (/** @type {Day} */ day) => CHARTED.reduce((sum, name) => sum + day[name], 0)
  const highest = Math.max(...days.map(total), 1)
  const describe = (/** @type {Day} */ day) =>
    `${formatIsoDay(day.day)}: ${CHARTED.map((name) => `${day[name]} ${t.counts[name]}`).join(', ')}`
  const bars = days.map((day) => h('div', { key: day.day, title: describe(day) }, ...CHARTED.map((name) => {
    // An update keeps an element's style, so each height is an element of its own.
    const part = h('span', { key: `${name} ${day[name] / highest}`, className: name })
    part.style.height = `${(100 * day[name]) / highest}%`
    return part
  })))
  const ariaLabel = days.filter(total).map(describe).join('; ') || t.nothingYet
  const ends = [days[0], days[days.length - 1]].map(({ day }) => h('small', {}, formatIsoDay(day)))
  const scale = h('small', { id: 'scale' }, t.perDay(highest))
  return h('div', { className: 'card' }, scale, h('div', { id: 'chart', role: 'img', ariaLabel }, ...bars), h('div', { className: 'axis' }, ...ends))
}

/** @param {Sync} sync */
function stateOf({ place, syncedAt, failure, problems, tasks: [task] }) {
  if (!place) return [h('p', { className: 'quiet' }, t.syncOff)]
  const troubles = [...(failure ? [failure] : []), ...problems]
  return [
    h('p', {}, t.syncedWith(place), ' ', syncedAt ? t.lastSync(formatTime(syncedAt)) : t.neverSynced),
    (task?.atHome || task?.alone) && h('p', { className: 'quiet' }, task.atHome ? t.staysHome : t.joinsNone),
    troubles.length > 0 && h('p', { className: 'error' }, failure ? t.syncFailed : t.syncLeftOut,
      ...troubles.map((detail) => h('small', { lang: 'en', className: 'detail' }, detail))),
  ]
}
