// Turns a tool's call into the arguments of check_call and recall_memory. An exception here
// would make the call fail, so nothing about it is taken for granted.

import { createHash } from 'node:crypto'

import { textOf } from './server.js'

/** How much of each end of a huge text is sent, which keeps it within a message's limit. */
const END = 200_000
const PATCHED = /^\*\*\* (?:(?:Update|Add|Delete) File|Move to): (.+)$/gm
/** The minimal preset has the exit code only in its text. */
const FAILED = /exit code:? -?[1-9]\d*\]\s*$/

/**
 * Returns the file that a call has used, or its output if it is a command that has failed.
 * @param {import('./types.js').Execution} exec
 * @param {import('./types.js').Result} result
 * @returns {Record<string, string> | undefined}
 */
export function occasionOf(exec, { isError, value, content }) {
  if (isError) return undefined
  const argument = argumentsOf(exec)
  const fields = typeof value === 'string' ? undefined : value
  switch (exec.name) {
    case 'read':
    case 'write':
    case 'edit':
      return { path: fields?.path ?? argument('file_path') }
    case 'str_replace_editor':
      return { path: argument('path') }
    case 'apply_patch':
      return { path: patched(argument('input')) }
    case 'bash':
    case 'pwsh': {
      const failed = typeof value === 'string' ? FAILED.test(value.slice(-100)) : fields?.exitCode
      return failed ? { command: ends(argument('command')), output: ends(textOf(content ?? [])) || 'failed' } : undefined
    }
  }
  return undefined
}

/**
 * Returns what a call is about to do, if that is to run a command or to write files.
 * @param {import('./types.js').Execution} exec
 * @returns {Record<string, string> | undefined}
 */
export function actionOf(exec) {
  const argument = argumentsOf(exec)
  const editing = (/** @type {string} */ path) => {
    const content = createHash('sha256').update(JSON.stringify(exec.arguments ?? {})).digest('hex')
    return { path, content }
  }
  switch (exec.name) {
    case 'write':
    case 'edit':
      return editing(argument('file_path'))
    case 'str_replace_editor':
      return argument('command') === 'view' ? undefined : editing(argument('path'))
    case 'apply_patch':
      return editing(patched(argument('input')))
    case 'bash':
    case 'pwsh': {
      const shell = exec.name === 'pwsh' ? 'powershell' : 'bash'
      return { command: ends(argument('command')), shell, folder: argument('workdir') }
    }
  }
  return undefined
}

/**
 * Returns a function that gives one of a call's arguments, or '' if that is no string.
 * @param {import('./types.js').Execution} exec
 */
function argumentsOf(exec) {
  return (/** @type {string} */ key) => {
    const given = exec.arguments?.[key]
    return typeof given === 'string' ? given : ''
  }
}

/** @param {string} patch */
function patched(patch) {
  return Array.from(patch.matchAll(PATCHED), ([, file]) => file).join('\n')
}

/** @param {string} text */
export function ends(text) {
  return text.length > 2 * END ? `${text.slice(0, END)}\n${text.slice(-END)}` : text
}
