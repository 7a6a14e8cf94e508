// Calls the server.

import { announce } from './dom.js'
import { t } from './language.js'

/** @typedef {{id: string, key: string, content: string, tags: string[], pinned: boolean, updatedAt: number}} Entry */
/** @typedef {{taskId: string, title: string, count: number, error?: string}} Task */

/**
 * What a view shows, and its way of asking for another rendering.
 * @typedef {{task: string, query: string, limit: number, refresh(): Promise<void>}} Page
 */

/** A Conflict means that someone else has changed an entry since the page read it. */
export class Conflict extends Error {
  /** @param {{expected: string, found: string, entry?: Entry}} conflict */
  constructor({ expected, found, entry }) {
    super(t.conflict(expected || t.noEntry, found || t.noEntry))
    this.entry = entry
  }
}

/**
 * @param {string} name
 * @param {object} args
 * @returns {Promise<any>}
 */
export async function call(name, args) {
  const response = await fetch(`api/${name}`, { method: 'POST', body: JSON.stringify(args) }).catch(() => undefined)
  if (!response || response.status === 403) throw new Error(t.offline)
  const reply = await response.json()
  if (reply?.conflict) throw new Conflict(reply.conflict)
  if (!response.ok) throw new Error(reply.error)
  const warning = response.headers.get('Warning-Text')
  // It replaces the message that says the change was made.
  if (warning) window.setTimeout(() => announce(decodeURIComponent(warning)), 500)
  return reply
}

/**
 * Makes a change in a task, and shows the state that results, also if it fails.
 * @param {Page} page
 * @param {string} name
 * @param {object} args
 */
export async function change(page, name, args) {
  try {
    return await call(name, { task: page.task, ...args })
  } finally {
    await page.refresh()
  }
}
