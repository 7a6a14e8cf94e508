// Forms above the page, where updates leave them alone. What is typed is kept until it is saved or
// discarded.

import { byId, h, show, storedText } from './dom.js'
import { draftOf, keepDraft, purgesBefore } from './drafts.js'
import { t } from './language.js'
import { refresh } from './place.js'
import { explain, Problem } from './problem.js'
import { sayProblem } from './status.js'
import { alone, button } from './steady.js'

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} value 'yes' or '' for a checkbox
 * @property {'textarea' | 'checkbox' | 'date'} [type]
 * @property {number} [rows]
 * @property {string} [example]
 * @property {boolean} [required]
 * @property {boolean} [autofocus]
 * @property {boolean} [rare] It is folded away, unless one of those has a value.
 * @property {string[]} [known] are the server's names for it
 */

/** @typedef {import('./drafts.js').Values} Values */
/** @typedef {import('./drafts.js').Subject} Subject */

/**
 * Saves a form. It may return what has been stored, for what is typed in the meantime to become a draft of.
 * @typedef {(values: Values, changed: Values) => Promise<Subject | void>} Submit
 */

/**
 * @typedef {object} Controls
 * @property {(submit: Submit) => Promise<void>} attempt saves in another way
 * @property {Values} changed
 * @property {() => void} discard closes the form, and drops its draft
 */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {string} verb
 * @property {string} [explanation]
 * @property {Field[]} fields
 * @property {Submit} submit
 * @property {Subject} [subject] lets it keep a draft
 * @property {(facts: import('./problem.js').Facts, values: Values, controls: Controls) => Node[] | undefined} [remedy]
 *   explains a failure, with a way on
 */

/** @param {Field} field */
function controlFor({ name, type, rows = 5, example = '', required = false, autofocus = false }) {
  const properties = { id: name, required, autofocus, placeholder: example }
  if (type === 'textarea') return h('textarea', { ...properties, rows })
  return h('input', { ...properties, type: type ?? 'text' })
}

/** @param {HTMLInputElement | HTMLTextAreaElement} control */
function read(control) {
  const isBox = control instanceof HTMLInputElement && control.type === 'checkbox'
  return isBox ? (control.checked ? 'yes' : '') : control.value
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {string} value
 */
function write(control, value) {
  if (control instanceof HTMLInputElement && control.type === 'checkbox') control.checked = value !== ''
  else control.value = value
}

/** @param {Form} form */
export function ask(form) {
  const controls = form.fields.map(controlFor)
  const values = () => Object.fromEntries(controls.map((control) => [control.id, read(control)]))
  // A control changes line ends, so its own first value tells whether it was touched.
  form.fields.forEach(({ value }, i) => write(controls[i], value))
  const initial = values()
  const changed = (from = initial) => Object.fromEntries(Object.entries(values()).filter(([name, value]) => value !== from[name]))
  const [draft, since] = [form.subject && draftOf(form.subject), purgesBefore(form.subject)]
  for (const control of controls) write(control, draft?.changed[control.id] ?? initial[control.id])

  const keep = () => form.subject && keepDraft(form.subject, changed(), since)
  const dialog = h('dialog', { ariaLabel: form.title })
  const close = () => {
    dialog.close()
    dialog.remove()
  }
  const discard = () => {
    if (form.subject) keepDraft(form.subject, {})
    close()
  }
  const trouble = h('div', { role: 'alert' })
  /** @param {Submit} submit */
  const attempt = async (submit) => {
    try {
      const sent = values()
      const stored = await submit(sent, changed())
      discard()
      // A save may wait for a lock, and the person may type on.
      if (stored) keepDraft(stored, changed(sent), since)
      if (stored && draftOf(stored)) await refresh()
    } catch (error) {
      if (!dialog.open) return sayProblem(error)
      const remedy = error instanceof Problem && form.remedy?.(error.facts, values(), { attempt, discard, changed: changed() })
      show(trouble, ...(remedy || [h('p', { className: 'error' }, ...explain(error, true))]))
      pointAt(error instanceof Problem ? error.facts.field : undefined)
    }
  }
  const buttons = h('div', { className: 'row' },
    draft && button('discard', t.discardDraft, discard),
    h('span', { className: 'end' },
      button('cancel', t.close, close),
      h('button', { id: 'confirm', className: 'primary' }, form.verb)))
  const labels = form.fields.map(({ label, type }, i) =>
    h('label', {}, ...(type === 'checkbox' ? [controls[i], ' ', label] : [label, controls[i]])))
  const isRare = (/** @type {unknown} */ _, /** @type {number} */ i) => form.fields[i].rare
  const folded = h('details', { open: controls.filter(isRare).some(read) }, h('summary', {}, t.moreFields), ...labels.filter(isRare))
  /** Puts the message under the field that it is about, or else last. @param {string} [field] */
  function pointAt(field = '') {
    const at = form.fields.findIndex(({ name, known = [] }) => name === field || known.includes(field))
    controls.forEach((control, i) => (control.ariaInvalid = i === at ? 'true' : null))
    if (at < 0) buttons.before(trouble)
    else labels[at].after(trouble)
    folded.open ||= folded.contains(trouble)
    trouble.scrollIntoView({ block: 'nearest' })
  }
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault()
    void alone(() => attempt(form.submit))
  }
  dialog.append(h('form', { onsubmit, oninput: keep },
    h('h2', {}, form.title),
    form.explanation && h('p', {}, form.explanation),
    draft && h('p', { className: draft.predatesPurge ? 'warning' : 'quiet' }, draft.predatesPurge ? t.draftsPurged : t.draftKept),
    Boolean(initial.content && draft?.changed.content) && h('div', { id: 'stored' }, h('h3', {}, t.theirs), storedText(initial.content)),
    ...labels.filter((label) => !folded.contains(label)), form.fields.some(isRare) && folded, trouble, buttons))
  dialog.onclose = () => {
    dialog.remove()
    if (document.activeElement === document.body) byId('title').focus({ preventScroll: true })
    void refresh()
  }
  document.body.append(dialog)
  dialog.showModal()
}
