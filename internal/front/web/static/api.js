// Calls the server.

import { t } from './language.js'
import { refresh } from './place.js'
import { Problem } from './problem.js'
import { say } from './status.js'
import { button } from './steady.js'

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} key
 * @property {string} content
 * @property {string[]} tags
 * @property {boolean} pinned
 * @property {number} updatedAt
 * @property {boolean} [rule]
 * @property {string} [summary]
 * @property {string[]} [paths]
 * @property {string[]} [avoid]
 * @property {string} [importedFrom]
 * @property {string} [branch]
 * @property {string} [folder]
 * @property {string} [conflictsWith]
 * @property {string} [from] the task that has it, if this one only reads it
 * @property {number} [expiresAt]
 * @property {boolean} [expired]
 * @property {string[]} [newer]
 * @property {string[]} [gone]
 * @property {boolean} [changed]
 * @property {string[]} [replaces]
 * @property {number} [used]
 * @property {number} [usedAt]
 * @property {boolean} [shared]
 * @property {string} [file]
 * @property {string} [taskId] only in a search of all tasks
 */

/** In milliseconds. A write may wait 20 seconds for its locks. */
const PATIENCE = 30_000

/**
 * @param {string} name
 * @param {object} args
 * @returns {Promise<any>}
 */
export async function call(name, args) {
  const request = { method: 'POST', body: JSON.stringify(args), signal: AbortSignal.timeout(PATIENCE) }
  const reply = await fetch(`api/${name}`, request)
    .then((response) => response.json())
    .catch(() => ({ problem: { kind: 'offline', detail: '' } }))
  if (reply.problem) throw new Problem(reply.problem)
  return reply
}

/**
 * Makes a change, says so with a way back, and shows the state that results, also if it fails.
 * @param {string} name
 * @param {{task: string} & Record<string, unknown>} args
 * @param {(reply: any) => string} done
 */
export async function change(name, args, done) {
  try {
    const reply = await call(name, args)
    const { change: id, unrecorded, deletes, leaves } = reply.receipt
    const remarks = [
      done(reply),
      reply.similar?.length > 0 && t.similar(reply.similar.map((/** @type {Entry} */ { key }) => key).join(', ')),
      reply.notice,
      reply.evicted?.length > 0 && t.evicted(reply.evicted.join(', ')),
      reply.kept?.length > 0 && t.kept(reply.kept.join(', ')),
      reply.excess > 0 && t.overBudget(reply.excess),
      unrecorded && t.unrecorded,
      deletes && t.deletesElsewhere,
      leaves && t.leavesMachine,
    ]
    const canUndo = id && name !== 'undo'
    say(remarks.filter(Boolean).join(' '), canUndo ? undoButton(args.task, id) : undefined)
    return reply
  } finally {
    await refresh()
  }
}

/**
 * @param {string} task
 * @param {string} id of a change
 */
export function undoButton(task, id, message = t.undid) {
  return button('undo', t.undo, () => change('undo', { task, id }, () => message))
}
