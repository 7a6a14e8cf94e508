// Marks what one text has and another lacks.

import { h, storedText } from './dom.js'
import { t } from './language.js'

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' })

/** @param {string} text */
const wordsOf = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment)

/**
 * Returns a text with the words marked that the other does not have.
 * @param {string} text
 * @param {string} other
 */
export function marked(text, other) {
  const shared = new Set(wordsOf(other))
  /** @type {{differs: boolean, text: string}[]} */
  const runs = []
  for (const word of wordsOf(text)) {
    const last = runs.at(-1)
    const differs = word.trim() === '' ? (last?.differs ?? false) : !shared.has(word)
    if (last?.differs === differs) last.text += word
    else runs.push({ differs, text: word })
  }
  return storedText(text, runs.map((run) => (run.differs ? h('mark', {}, run.text) : run.text)))
}

/**
 * Explains a save that has met someone else's change. Overwriting is a button of its own.
 * @param {string | undefined} theirs is undefined if they have deleted it
 * @param {string} yours
 * @param {HTMLElement} overwrite
 */
export function conflict(theirs, yours, overwrite) {
  if (theirs === undefined) return [h('p', { className: 'error' }, t.deletedMeanwhile), overwrite]
  return [h('p', { className: 'error' }, t.changedMeanwhile), sideBySide(theirs, yours), overwrite]
}

/**
 * @param {string} theirs
 * @param {string} yours
 */
export function sideBySide(theirs, yours) {
  return h('div', { className: 'sides' },
    h('div', {}, h('h3', {}, t.theirs), marked(theirs, yours)),
    h('div', {}, h('h3', {}, t.yours), marked(yours, theirs)))
}
