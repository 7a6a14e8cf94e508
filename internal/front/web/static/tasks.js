// The list of tasks, and making, emptying, deleting and restoring one.

import { call, change, undoButton } from './api.js'
import { byId, h, show } from './dom.js'
import { ask } from './form.js'
import { formatNumber, t } from './language.js'
import { addressOf, here } from './place.js'
import { button, searchBox } from './steady.js'

/**
 * @typedef {object} Task
 * @property {string} taskId
 * @property {string} title
 * @property {number} count
 * @property {string} folder as people write it
 * @property {string} path is the folder in full
 * @property {boolean} [damaged]
 * @property {boolean} [isNamed] Someone has typed its ID, so no folder has it by itself.
 * @property {string} [deletedBy] the change that has deleted it
 */

/** Past this many, the filter finds the rest. */
const MOST_LISTED = 100

/** @type {{tasks: Task[], deleted: Task[]}} */
let known = { tasks: [], deleted: [] }
let filter = ''
/** The task of the folder that the filter names, as the server finds it. */
let located = ''

/** @returns {Promise<Task[]>} this folder's own first */
export async function loadTasks() {
  known = await call('tasks', {})
  return known.tasks
}

/** @param {string} id */
function taskOf(id) {
  return known.tasks.find(({ taskId }) => taskId === id) ?? { taskId: id, title: id, count: 0, folder: '', path: '' }
}

/** @param {string} title */
export const taskName = (title) => (title === '*' ? t.everywhere : title)

/** @param {string} id */
export function taskHeading(id) {
  const { title, folder } = taskOf(id)
  return [taskName(title) || t.noTask, ' ', h('small', {}, [title !== id && id, folder].filter(Boolean).join(' · '))]
}

/** @param {Task} task */
function label({ title, folder }) {
  return h('span', { className: 'name' }, taskName(title), folder !== '' && h('small', {}, folder))
}

/**
 * Evens out how a path is pasted: in quotes, with either slash, or with one at its end.
 * @param {string} text
 */
const plain = (text) => text.trim().toLowerCase().replace(/^["']|["']$/g, '').replaceAll('\\', '/').replace(/(?<=.)\/$/, '')

/**
 * A path finds the task of the project that it is in.
 * @param {Task} task
 */
function matches({ taskId, title, folder, path }) {
  const wanted = plain(filter)
  const isInside = [folder, path].some((top) => top !== '' && `${wanted}/`.startsWith(`${plain(top)}/`))
  return taskId === located || isInside || [taskId, title, folder].some((name) => plain(name).includes(wanted))
}

/**
 * Says how to put a task to use that no project is known to have.
 * @param {string} id
 */
export function linkHint(id) {
  const isUnused = taskOf(id).isNamed && taskOf(id).folder === ''
  return isUnused && h('p', { id: 'link-hint', className: 'guidance' }, t.howToLink, h('code', {}, `mcp-memory link ${id}`))
}

/** @param {import('./place.js').Place} place */
export function showTasks(place) {
  const [tasks, deleted] = [known.tasks.filter(matches), known.deleted.filter(matches)]
  const links = tasks.slice(0, MOST_LISTED).map((task) => {
    const { taskId, count, damaged } = task
    const ariaCurrent = taskId === place.task ? 'page' : null
    const size = damaged ? h('small', { className: 'error' }, t.damaged) : h('small', {}, formatNumber(count))
    const href = addressOf({ task: taskId, view: place.view })
    return h('a', { id: `task-${taskId}`, href, ariaCurrent, onclick: foldAway }, label(task), size)
  })
  const restorable = deleted.slice(0, MOST_LISTED).map((task) =>
    h('div', { id: `deleted-${task.taskId}`, className: 'deleted' },
      label(task), undoButton(task.taskId, task.deletedBy ?? '', t.restoredTask(task.title))))
  byId('tasks').ariaLabel = t.tasks
  show(byId('tasks'),
    h('div', { className: 'row' }, h('h2', { className: 'grow' }, t.tasks), button('new-task', t.newTask, newTask)),
    searchBox({ id: 'filter', placeholder: t.filterTasks }, narrow),
    ...links,
    filter.trim() !== '' && tasks.length + deleted.length === 0 && h('p', { className: 'quiet' }, t.noSuchTask),
    tasks.length > links.length && h('p', { className: 'quiet' }, t.moreTasks(tasks.length - links.length)),
    deleted.length > 0 && h('h2', {}, t.deletedTasks),
    ...restorable)
}

/** @param {string} text */
async function narrow(text) {
  [filter, located] = [text, '']
  showTasks(here())
  const path = text.trim().replace(/^["']|["']$/g, '')
  if (!/^([~/\\]|[a-z]:)/i.test(path)) return
  const { taskId = '' } = await call('locate', { query: path }).catch(() => ({}))
  if (filter === text) located = taskId
  showTasks(here())
}

function foldAway() {
  document.body.classList.remove('choosing')
}

/** On a narrow screen the list is folded away. */
export function toggleTasks() {
  document.body.classList.toggle('choosing')
  byId('filter').focus()
}

function newTask() {
  ask({
    title: t.newTask,
    verb: t.create,
    fields: [{ name: 'name', label: t.taskName, value: '', required: true }],
    async submit({ name }) {
      const { taskId } = await change('create', { task: name }, () => t.didSave(name))
      location.hash = addressOf({ task: taskId, view: here().view })
      foldAway()
    },
  })
}

/** @type {import('./place.js').View} */
export const startView = {
  async load() {
    const commands = 'mcp-memory setup --all\nmcp-memory learn'
    const start = button('start', t.newTask, newTask, { className: 'primary' })
    return { content: [h('p', {}, t.howToStart), h('pre', { className: 'card' }, commands), start] }
  },
}

/**
 * The buttons that empty or delete a whole task.
 * @param {string} task
 */
export function taskRemoval(task) {
  /** @type {(key: string, verb: string, deletes: boolean) => HTMLElement} */
  const removal = (key, verb, deletes) => {
    const { title } = taskOf(task)
    const done = (/** @type {{count: number}} */ { count }) => (deletes ? t.deletedTask : t.emptiedTask)(title, count)
    const confirm = () => ask({
      title: `${verb}: ${title}`,
      verb,
      explanation: t.willGo(taskOf(task).count),
      fields: [],
      submit: async () => void (await change('clear', { task, delete: deletes }, done)),
    })
    return button(key, `${verb}…`, confirm, { className: 'danger' })
  }
  return h('div', { className: 'row removal' },
    removal('clear', t.clear, false), removal('delete-vault', t.deleteVault, true))
}
