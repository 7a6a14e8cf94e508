// Builds the page's elements. Text only ever becomes a text node, so it stays text.

import { t } from './language.js'

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag)
  Object.assign(element, properties)
  element.append(...present(children))
  return element
}

/** @param {Child[]} children */
function present(children) {
  return children.filter((child) => child !== false && child !== undefined)
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id))
}

/**
 * Replaces an element's content. The keyboard's focus returns to the control with its ID.
 * @param {string} id
 * @param {Child[]} children
 */
export function fill(id, ...children) {
  const focused = document.activeElement
  byId(id).replaceChildren(...present(children))
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true })
}

/**
 * @param {string} id
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [className]
 */
export function button(id, label, action, className = '') {
  const onclick = async () => {
    try {
      await action()
    } catch (error) {
      announce(describe(error))
    }
  }
  return h('button', { id, type: 'button', className, onclick }, label)
}

let announcement = 0

/** @param {string} message */
export function announce(message) {
  byId('status').textContent = message
  clearTimeout(announcement)
  announcement = window.setTimeout(() => byId('status').replaceChildren(), 4000 + 40 * message.length)
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error)
}

/**
 * Opens a form above the page, where updates leave it alone. If submit fails, the form stays
 * open with all that was typed.
 * @param {string} title
 * @param {string} verb
 * @param {Child[]} fields
 * @param {() => Promise<unknown>} submit
 */
export function ask(title, verb, fields, submit) {
  const dialog = h('dialog', { ariaLabel: title })
  const problem = h('p', { className: 'error', role: 'alert' })
  const confirm = h('button', { id: 'confirm', className: 'primary' }, verb)
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault()
    confirm.disabled = true
    try {
      await submit()
      dialog.close()
    } catch (error) {
      problem.textContent = describe(error)
    }
    confirm.disabled = false
  }
  const buttons = h('span', { className: 'end' }, button('cancel', t.cancel, () => dialog.close()), confirm)
  const form = h('form', { onsubmit }, h('h2', {}, title), ...fields, problem, h('div', { className: 'row' }, buttons))
  const opener = document.activeElement?.id
  dialog.onclose = () => {
    dialog.remove()
    if (opener) document.getElementById(opener)?.focus({ preventScroll: true })
  }
  dialog.append(form)
  document.body.append(dialog)
  dialog.showModal()
}
