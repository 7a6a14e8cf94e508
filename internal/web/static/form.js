// Forms above the page, where updates leave them alone. What is typed is kept until it is saved or
// discarded.

import { byId, h, show } from './dom.js'
import { draftOf, keepDraft } from './drafts.js'
import { t } from './language.js'
import { refresh } from './place.js'
import { explain, Problem } from './problem.js'
import { alone, button } from './steady.js'

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} value 'yes' or '' for a checkbox
 * @property {'textarea' | 'checkbox' | 'date'} [type]
 * @property {boolean} [required]
 * @property {boolean} [autofocus]
 */

/** @typedef {import('./drafts.js').Values} Values */
/** @typedef {(values: Values, changed: Values) => Promise<unknown>} Submit */

/**
 * @typedef {object} Controls
 * @property {(submit: Submit) => Promise<void>} attempt saves in another way
 * @property {() => void} discard closes the form, and drops its draft
 */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {string} verb
 * @property {string} [explanation]
 * @property {Field[]} fields
 * @property {Submit} submit
 * @property {import('./drafts.js').Subject} [subject] lets it keep a draft
 * @property {(facts: import('./problem.js').Facts, values: Values, controls: Controls) => Node[] | undefined} [remedy]
 *   explains a failure, with a way on
 */

/** @param {Field} field */
function controlFor({ name, type, required = false, autofocus = false }) {
  const properties = { id: name, required, autofocus }
  if (type === 'textarea') return h('textarea', { ...properties, rows: 7 })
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
  const changed = () => Object.fromEntries(Object.entries(values()).filter(([name, value]) => value !== initial[name]))
  const draft = form.subject && draftOf(form.subject)
  for (const control of controls) write(control, draft?.[control.id] ?? initial[control.id])

  const keep = () => form.subject && keepDraft(form.subject, changed())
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
      await submit(values(), changed())
      discard()
    } catch (error) {
      const remedy = error instanceof Problem && form.remedy?.(error.facts, values(), { attempt, discard })
      show(trouble, ...(remedy || [h('p', { className: 'error' }, ...explain(error, true))]))
      dialog.scrollTop = dialog.scrollHeight
    }
  }
  const buttons = h('div', { className: 'row' },
    draft && button('discard', t.discardDraft, discard),
    h('span', { className: 'end' },
      button('cancel', t.close, close),
      h('button', { id: 'confirm', className: 'primary' }, form.verb)))
  const labels = form.fields.map(({ label, type }, i) =>
    h('label', {}, ...(type === 'checkbox' ? [controls[i], ' ', label] : [label, controls[i]])))
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault()
    void alone(() => attempt(form.submit))
  }
  dialog.append(h('form', { onsubmit, oninput: keep },
    h('h2', {}, form.title),
    form.explanation && h('p', {}, form.explanation),
    draft && h('p', { className: 'quiet' }, t.draftKept),
    ...labels, trouble, buttons))
  dialog.onclose = () => {
    dialog.remove()
    if (document.activeElement === document.body) byId('title').focus({ preventScroll: true })
    void refresh()
  }
  document.body.append(dialog)
  dialog.showModal()
}
