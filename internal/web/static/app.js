// The frame of the page: which task and view are shown, and keeping them current.

import { call, dropPurgedMessage } from './api.js'
import { blockView } from './block.js'
import { byId, h, show } from './dom.js'
import { drafted } from './drafts.js'
import { entriesView } from './entries.js'
import { add, edit } from './entry.js'
import { historyView } from './history.js'
import { language, look, t } from './language.js'
import { edit as editNote, fileName, notesView } from './notes.js'
import { addressOf, adjust, follow, here, showMore } from './place.js'
import { explain, isOffline } from './problem.js'
import { reviewView } from './review.js'
import { hush } from './status.js'
import { button, keepingFocus, letGo, unasked } from './steady.js'
import { loadTasks, showTasks, startView, taskHeading, toggleTasks } from './tasks.js'

/** @typedef {import('./place.js').Shown} Shown */

/** @type {Record<string, import('./place.js').View>} */
const views = { entries: entriesView, review: reviewView, notes: notesView, history: historyView, block: blockView }

const POLL_MILLISECONDS = 400

/** Counts renderings, so that a slow one cannot replace a later one. */
let rendering = 0
/** The visit whose content is on the screen. */
let shownVisit = -1

/** @param {Shown} place */
function viewOf({ task, view }) {
  const known = Object.hasOwn(views, view) ? view : 'entries'
  return !task && ['entries', 'review'].includes(known) ? startView : views[known]
}

/** @param {Shown} place */
function tabs({ task, view }) {
  return Object.keys(views).map((name) => {
    const ariaCurrent = name === view ? 'page' : null
    return h('a', { id: `tab-${name}`, href: addressOf({ task, view: name }), ariaCurrent }, t.views[name])
  })
}

/**
 * Leads back to a draft, also if an agent has since changed or removed what it is about.
 * @param {import('./drafts.js').Subject} subject
 */
function draftButton(subject) {
  const properties = { key: JSON.stringify(subject) }
  if ('note' in subject) {
    const { target, note } = subject
    return button('draft', t.draft(fileName(target)), () => editNote(here().task, target, note), properties)
  }
  const { task, entry } = subject
  return button('draft', t.draft(entry?.key ?? task), () => (entry ? edit(task, entry) : add(task)), properties)
}

/** @param {(update: () => void) => void} [around] */
async function render(around = (update) => update()) {
  const turn = ++rendering
  const place = here()
  const view = viewOf(place)
  const [tasks, loaded] = await Promise.allSettled([loadTasks(), view.load(place)])
  if (turn !== rendering) return
  const firstTask = tasks.status === 'fulfilled' && tasks.value[0]
  if (!place.task && firstTask) return adjust({ task: firstTask.taskId })
  // What was read before the server went is still worth seeing.
  if (loaded.status === 'rejected' && isOffline(loaded.reason) && shownVisit === place.visit) return
  shownVisit = place.visit
  const content = loaded.status === 'fulfilled'
    ? [...loaded.value.content, loaded.value.more && button('more', t.more, showMore)]
    : [h('p', { className: 'error' }, ...explain(loaded.reason, false))]
  keepingFocus(() => around(() => {
    showTasks(place)
    show(byId('title'), ...taskHeading(place.task))
    show(byId('tabs'), ...tabs(place))
    show(byId('drafts'), ...drafted().map(draftButton))
    show(byId('tools'), view.tools?.(place))
    show(byId('view'), h('div', { key: `${place.task} ${place.view}` }, ...content))
  }))
}

let version = ''

async function poll() {
  try {
    const now = document.hidden ? version : (await call('version', { task: here().task })).version
    show(byId('trouble'))
    if (now !== version) await Promise.all([render(unasked), dropPurgedMessage()])
    version = now
  } catch (error) {
    show(byId('trouble'), h('p', {}, ...explain(error, false)))
    version = ''
  }
  setTimeout(poll, POLL_MILLISECONDS)
}

async function switchLanguage() {
  await call('look', { look: { ...look, language: language === 'zh' ? 'en' : 'zh' } })
  location.reload()
}

async function switchTheme() {
  const current = look.theme || (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')
  root.dataset.theme = look.theme = current === 'dark' ? 'light' : 'dark'
  await call('look', { look })
}

const root = document.documentElement
root.lang = language
root.dataset.theme = look.theme ?? ''
byId('tabs').ariaLabel = t.viewsLabel
show(byId('switches'),
  button('tasks', t.tasks, toggleTasks, { id: 'to-tasks' }),
  button('language', t.otherLanguage, switchLanguage, { id: 'language', lang: language === 'zh' ? 'en' : 'zh' }),
  button('theme', t.theme, switchTheme, { id: 'theme' }))
follow(() => render((update) => (letGo(), update())), hush)
// A project's files may have changed, which the version does not follow.
addEventListener('focus', () => (version = ''))
await poll()
