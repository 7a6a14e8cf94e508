// Words the server's failures in the reader's language.

import { h } from './dom.js'
import { t } from './language.js'

/**
 * @typedef {object} Facts
 * @property {string} kind
 * @property {string} detail the server's own words, in English
 * @property {string} [field]
 * @property {{pattern: string, reason: string, word: string}} [syntax] of a pattern
 * @property {number} [excess]
 * @property {import('./api.js').Entry} [entry] what is there now
 * @property {string} [note] likewise
 */

export class Problem extends Error {
  /** @param {Facts} facts */
  constructor(facts) {
    super(facts.detail)
    this.facts = facts
  }
}

/** @param {unknown} error */
export const isOffline = (error) => error instanceof Problem && error.facts.kind === 'offline'

/** After these, nobody knows whether a change was made. */
const UNSURE = ['offline', 'unconfirmed']
/** These name a file, a line or a system's error, which only the server's words have. */
const TECHNICAL = ['', 'damaged', 'unconfirmed']

/**
 * @param {unknown} error
 * @param {boolean} ofChange
 * @returns {import('./dom.js').Child[]}
 */
export function explain(error, ofChange) {
  const facts = error instanceof Problem ? error.facts : { kind: '', detail: String(error) }
  const sentence = (t.problems[facts.kind] ?? t.problems[''])(facts)
  const outcome = ofChange && (UNSURE.includes(facts.kind) ? t.checkFirst : t.unchanged)
  const detail = TECHNICAL.includes(facts.kind) && h('small', { lang: 'en', className: 'detail' }, facts.detail)
  return [outcome ? `${sentence} ${outcome}` : sentence, detail]
}

/** @param {Facts[]} problems of something that cannot be read */
export function problemLines(problems) {
  return problems.map((facts) => h('p', { className: 'error' }, ...explain(new Problem(facts), false)))
}

/** @typedef {{waiting: number, problems: Facts[]}} Unloaded what a task should have in view and has not */

/** @param {Unloaded} [unloaded] */
export function unloadedLines({ waiting, problems } = { waiting: 0, problems: [] }) {
  const untrusted = waiting > 0 ? [h('p', { className: 'warning' }, t.waiting(waiting))] : []
  return [...untrusted, ...problemLines(problems)]
}
