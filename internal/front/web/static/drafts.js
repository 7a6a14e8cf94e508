// What has been typed into a form and not saved. The browser's tab keeps it.

/**
 * What a form edits, exactly as it was when the form opened. So a draft can never go to another item.
 * @typedef {{task: string, entry?: Entry, preset?: Partial<Entry>, merged?: Entry[]} | {target: string, note: string}} Subject
 */

/** @typedef {import('./api.js').Entry} Entry */

/** @typedef {Record<string, string>} Values */

/** In a host's frame, the host's own items are in the same storage. */
const PREFIX = 'mcp-memory draft '

/** How many purges there have been. None reaches this tab, so a draft that is older may still hold an erased text. */
let purges = 0

/** Reports whether the count is new. @param {number} count */
export function notePurges(count) {
  const isNew = count !== purges
  purges = count
  return isNew
}

/**
 * @param {Subject} subject
 * @returns {{changed: Values, purges: number, predatesPurge: boolean} | undefined}
 */
export function draftOf(subject) {
  const draft = JSON.parse(sessionStorage.getItem(PREFIX + JSON.stringify(subject)) ?? 'null')
  return draft ? { ...draft, predatesPurge: draft.purges !== purges } : undefined
}

/** @param {Subject} [subject] of a form that is being opened */
export const purgesBefore = (subject) => (subject && draftOf(subject))?.purges ?? purges

/**
 * @param {Subject} subject
 * @param {Values} changed are the fields that were changed. With none, the draft is dropped.
 * @param {number} [since] is the count of purges when the text was first on the screen
 */
export function keepDraft(subject, changed, since = purges) {
  const name = PREFIX + JSON.stringify(subject)
  if (Object.keys(changed).length > 0) sessionStorage.setItem(name, JSON.stringify({ changed, purges: since }))
  else sessionStorage.removeItem(name)
}

/** @returns {Subject[]} */
export function drafted() {
  const names = Object.keys(sessionStorage).filter((name) => name.startsWith(PREFIX))
  return names.toSorted().map((name) => JSON.parse(name.slice(PREFIX.length)))
}
