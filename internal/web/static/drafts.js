// What has been typed into a form and not saved. The browser's tab keeps it.

/**
 * What a form edits, exactly as it was when the form opened. So a draft can never go to another item.
 * @typedef {{task: string, entry?: import('./api.js').Entry} | {target: string, note: string}} Subject
 */

/** @typedef {Record<string, string>} Values */

/**
 * @param {Subject} subject
 * @returns {Values | undefined} the fields that were changed
 */
export function draftOf(subject) {
  return JSON.parse(sessionStorage.getItem(JSON.stringify(subject)) ?? 'null') ?? undefined
}

/**
 * @param {Subject} subject
 * @param {Values} changed drops the draft if it is empty
 */
export function keepDraft(subject, changed) {
  if (Object.keys(changed).length > 0) sessionStorage.setItem(JSON.stringify(subject), JSON.stringify(changed))
  else sessionStorage.removeItem(JSON.stringify(subject))
}

/** @returns {Subject[]} */
export function drafted() {
  return Object.keys(sessionStorage).toSorted().map((subject) => JSON.parse(subject))
}
