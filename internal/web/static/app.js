// The frame of the page: which task and view are shown, and keeping them current.

import { call } from './api.js'
import { blockView } from './block.js'
import { announce, button, describe, fill, h } from './dom.js'
import { entriesView, entryTools } from './entries.js'
import { historyView } from './history.js'
import { language, t } from './language.js'
import { notesView } from './notes.js'

/** @typedef {import('./api.js').Task} Task */

const views = { entries: entriesView, notes: notesView, history: historyView, block: blockView }
const viewNames = /** @type {(keyof typeof views)[]} */ (Object.keys(views))

const PAGE_SIZE = 50
const POLL_MILLISECONDS = 1000

/** @type {import('./api.js').Page} */
let page = { task: '', query: '', limit: PAGE_SIZE, refresh }
let view = viewNames[0]
/** Counts renderings, so that a slow one cannot replace a later one. */
let rendering = 0
let version = ''

/**
 * @param {string} task
 * @param {string} name
 * @param {import('./dom.js').Child[]} label
 */
function link(task, name, ...label) {
  const href = `#${new URLSearchParams({ task, view: name })}`
  return h('a', { href, ariaCurrent: task === page.task && name === view ? 'page' : null }, ...label)
}

/** @returns {Promise<Task[]>} this folder's task among them, even if it has no vault yet */
async function loadTasks() {
  /** @type {{tasks: Task[], here: string}} */
  const { tasks, here } = await call('tasks', {})
  const own = tasks.find(({ taskId }) => taskId === here) ?? { taskId: here, title: here, count: 0 }
  return [...(here ? [own] : []), ...tasks.filter((task) => task !== own)]
}

/** @param {Task[]} tasks */
function showFrame(tasks) {
  const links = tasks.map(({ taskId, title, count, error }) => {
    const size = h('small', { className: error ? 'error' : '' }, error ? '!' : count.toLocaleString(language))
    return Object.assign(link(taskId, view, h('span', {}, title), size), { id: `task-${taskId}` })
  })
  fill('tasks', h('h2', {}, t.tasks), ...links)
  const title = tasks.find(({ taskId }) => taskId === page.task)?.title ?? page.task
  fill('title', title || t.noTask, ' ', title !== page.task && h('small', {}, page.task))
  fill('tabs', ...viewNames.map((name) => Object.assign(link(page.task, name, t[name]), { id: `tab-${name}` })))
}

async function refresh() {
  const turn = ++rendering
  const [tasks, shown] = await Promise.allSettled([loadTasks(), view === 'entries' && !page.task ? undefined : views[view](page)])
  if (turn !== rendering) return
  if (tasks.status === 'fulfilled') showFrame(tasks.value)
  if (shown.status === 'rejected') return fill('view', h('p', { className: 'error' }, describe(shown.reason)))
  const showMore = () => {
    page.limit += 4 * PAGE_SIZE
    return refresh()
  }
  fill('view', ...(shown.value?.content ?? []), shown.value?.more && button('more', t.more, showMore))
}

async function navigate() {
  const place = new URLSearchParams(location.hash.slice(1))
  const task = place.get('task') || ((await loadTasks().catch(() => []))[0]?.taskId ?? '')
  // A new object, so that a form that is still open keeps writing to its own task.
  page = { task, query: '', limit: PAGE_SIZE, refresh }
  view = viewNames.find((name) => name === place.get('view')) ?? viewNames[0]
  const search = (/** @type {string} */ query) => void Object.assign(page, { query, limit: PAGE_SIZE }).refresh()
  fill('tools', view === 'entries' && task !== '' && entryTools(page, search))
  await refresh()
}

async function poll() {
  try {
    const now = document.hidden ? version : await call('version', { task: page.task })
    if (now !== version) await (page.task ? refresh() : navigate())
    version = now
  } catch (error) {
    announce(describe(error))
  }
  setTimeout(poll, POLL_MILLISECONDS)
}

function switchLanguage() {
  localStorage.setItem('language', language === 'zh' ? 'en' : 'zh')
  location.reload()
}

function switchTheme() {
  const current = root.dataset.theme || (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')
  root.dataset.theme = current === 'dark' ? 'light' : 'dark'
  localStorage.setItem('theme', root.dataset.theme)
}

const root = document.documentElement
root.lang = language
root.dataset.theme = localStorage.getItem('theme') ?? ''
fill('switches', button('language', t.otherLanguage, switchLanguage), button('theme', t.theme, switchTheme))
addEventListener('hashchange', navigate)
await navigate()
await poll()
