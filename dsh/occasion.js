// Turns a tool's call into the arguments of recall_memory. An exception here would turn a
// call that worked into an error, so nothing about it is taken for granted.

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
  const argument = (/** @type {string} */ key) => {
    const given = exec.arguments?.[key]
    return typeof given === 'string' ? given : ''
  }
  const fields = typeof value === 'string' ? undefined : value
  switch (exec.name) {
    case 'read':
    case 'write':
    case 'edit':
      return { path: fields?.path ?? argument('file_path') }
    case 'str_replace_editor':
      return { path: argument('path') }
    case 'apply_patch':
      return { path: Array.from(argument('input').matchAll(PATCHED), ([, file]) => file).join('\n') }
    case 'bash':
    case 'pwsh': {
      const failed = typeof value === 'string' ? FAILED.test(value.slice(-100)) : fields?.exitCode
      return failed ? { command: ends(argument('command')), output: ends(textOf(content ?? [])) } : undefined
    }
  }
  return undefined
}

/** @param {string} text */
export function ends(text) {
  return text.length > 2 * END ? `${text.slice(0, END)}\n${text.slice(-END)}` : text
}
