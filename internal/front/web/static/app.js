// The frame of the page: which task and view are shown, and keeping them current.

import { call } from './api.js'
import { blockView } from './block.js'
import { byId, h, show } from './dom.js'
import { drafted, draftOf, notePurges } from './drafts.js'
import { entriesView } from './entries.js'
import { add, edit } from './entry-form.js'
import { historyView } from './history.js'
import { currentLanguage, formatNumber, hostsRoot, language, look, t } from './language.js'
import { edit as editNote, fileName, notesView } from './notes.js'
import { overviewView } from './overview.js'
import { addressOf, adjust, follow, here, showMore } from './place.js'
import { explain, isOffline } from './problem.js'
import { reviewView } from './review.js'
import { rulesView } from './rules.js'
import { hush } from './status.js'
import { button, keepingFocus, letGo, unasked } from './steady.js'
import { loadTasks, showTasks, startView, taskHeading, toggleTasks } from './tasks.js'

/** @typedef {import('./place.js').Shown} Shown */

/** @type {Record<string, import('./place.js').View>} */
const views = {
  rules: rulesView, entries: entriesView, review: reviewView, notes: notesView, history: historyView, block: blockView,
  overview: overviewView,
}

const POLL_MILLISECONDS = 400

/** Counts renderings, so that a slow one cannot replace a later one. */
let rendering = 0
let latestRendering = Promise.resolve()
/** What is on the screen. The address is ahead of it while a view loads. */
let shown = { ...here(), visit: -1 }

/** @param {Shown} place */
function viewOf({ task, view }) {
  const known = Object.hasOwn(views, view) ? view : 'rules'
  return !task && ['entries', 'rules', 'review', 'overview'].includes(known) ? startView : views[known]
}

/** How many findings there are of each kind. @type {{task: string, kinds: Record<string, number>}} */
let findings = { task: '', kinds: {} }
let isCounting = false

/** A review of a large vault takes long, so no view waits for it. */
async function countFindings() {
  if (isCounting) return
  isCounting = true
  for (let counted = -1; counted !== rendering;) {
    const { task } = here()
    counted = rendering
    findings = { task, kinds: (await call('review', { task, limit: 0 }).catch(() => ({}))).kinds ?? {} }
    show(byId('tabs'), ...tabs(shown))
  }
  isCounting = false
}

/** @param {Shown} place */
function tabs({ task, view }) {
  const kinds = findings.task === task ? findings.kinds : {}
  /** @type {Record<string, string[]>} */
  const decidedIn = { review: Object.keys(kinds), rules: ['pattern', 'overridden'], overview: ['conflict'] }
  return Object.keys(views).map((name) => {
    const count = (decidedIn[name] ?? []).reduce((sum, kind) => sum + (kinds[kind] ?? 0), 0)
    return h('a', { id: `tab-${name}`, href: addressOf({ task, view: name }), ariaCurrent: name === view ? 'page' : null },
      t.views[name], count > 0 && h('span', { className: 'tag warn', title: t.findings(count) }, formatNumber(count)))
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
  const { task, entry, preset, merged } = subject
  return button('draft', t.draft(entry?.key ?? task), () => (entry ? edit(task, entry) : add(task, preset, merged)), properties)
}

/** @param {(update: () => void) => void} [around] */
function render(around = (update) => update()) {
  return (latestRendering = renderAs(++rendering, around))
}

/**
 * If a later rendering overtakes it, it ends with that one. So an action never ends before its result is shown.
 * @param {number} turn
 * @param {(update: () => void) => void} around
 * @returns {Promise<void>}
 */
async function renderAs(turn, around) {
  const place = here()
  const view = viewOf(place)
  const [tasks, loaded] = await Promise.allSettled([loadTasks(), view.load(place)])
  if (turn !== rendering) return latestRendering
  const firstTask = tasks.status === 'fulfilled' && tasks.value[0]
  if (!place.task && firstTask) return adjust({ task: firstTask.taskId })
  // What was read before the server went is still worth seeing.
  if (loaded.status === 'rejected' && isOffline(loaded.reason) && shown.visit === place.visit) return
  shown = place
  const content = loaded.status === 'fulfilled'
    ? [...loaded.value.content, loaded.value.more && button('more', t.more, showMore)]
    : [h('p', { className: 'error' }, ...explain(loaded.reason, false))]
  keepingFocus(() => around(() => {
    showTasks(place)
    show(byId('title'), ...taskHeading(place.task))
    show(byId('tabs'), ...tabs(place))
    const mayHoldPurged = drafted().some((subject) => draftOf(subject)?.predatesPurge)
    show(byId('drafts'), ...drafted().map(draftButton), mayHoldPurged && h('p', { className: 'warning' }, t.draftsPurged))
    show(byId('tools'), place.task === '*' && h('p', { id: 'everywhere', className: 'quiet' }, t.everywhereHelp), view.tools?.(place))
    show(byId('view'), h('div', { key: `${place.task} ${place.view}` }, ...content))
  }))
  void countFindings()
}

let version = ''

async function catchUp() {
  const { task, view } = here()
  const now = await call('version', { task, view })
  // A message may quote a text, which must not outlast its purge.
  if (notePurges(now.purges) && version) hush()
  if (now.version !== version) await render(unasked)
  version = now.version
}

function followHost() {
  if (!hostsRoot) return
  root.dataset.theme = getComputedStyle(hostsRoot).colorScheme
  if (currentLanguage() !== language) location.reload()
}

async function poll() {
  followHost()
  try {
    if (!document.hidden) await catchUp()
    show(byId('trouble'))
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
  !hostsRoot && button('language', t.otherLanguage, switchLanguage, { id: 'language', lang: language === 'zh' ? 'en' : 'zh' }),
  !hostsRoot && button('theme', t.theme, switchTheme, { id: 'theme' }))
follow((around = (update) => (letGo(), update())) => render(around), hush)
// A project's files may have changed, which the version does not follow.
addEventListener('focus', () => (version = ''))
await poll()
