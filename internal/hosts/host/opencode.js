// The plugin that connects OpenCode to mcp-memory. `mcp-memory setup opencode` writes this
// file, and `--remove` deletes it. It passes events to the hook, which has all the rules.

import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'

const [PROGRAM, ...ARGS] = ["mcp-memory","hook","--host","opencode"]
/** In milliseconds. The hook gives up by itself before that. */
const WAIT = 6000
const OUR_TOOLS = 'mcp-memory_'
/** A call has no _meta here, so the server takes its session from this argument. */
const SESSION = '_session'
const TOOLS_WITH_FILES = ['read', 'edit', 'write', 'apply_patch']
const ACTIONS = ['bash', 'shell', 'edit', 'multiedit', 'write', 'apply_patch', 'patch']
const OUR_WRITES = /^mcp-memory_memory_(remember|forget|clear_task)$/

/** @typedef {Record<string, unknown>} Fields */
/** @typedef {{type: string, text?: string, synthetic?: boolean, state?: {input?: Fields}} & Fields} Part */
/** @typedef {{sessionID: string, tool: string, args: Fields}} Call */
/** @typedef {{type: string, properties: {sessionID: string, info: {id: string, parentID?: string}}}} Event */

/** @typedef {{tui: {showToast(toast: {body: {message: string, variant: string}}): Promise<unknown>}}} Client */

/** @param {{directory: string, client: Client}} project */
export async function McpMemory({ directory, client }) {
  /** The subagents' parents. @type {Map<string, string>} */
  const parents = new Map()
  /** The sessions whose block the hook knows. @type {Set<string>} */
  const started = new Set()
  /** The last check of a call. OpenCode starts a message's calls at once, and a later one must learn of a hold. */
  let checked = Promise.resolve('')

  /**
   * Returns what the hook has for the model, and shows its line to the user. It never fails, since that would
   * fail the user's turn.
   * @param {string} name
   * @param {string} id
   * @param {Fields} fields
   * @param {boolean} [quiet] whether the user has had this line already
   * @returns {Promise<string>}
   */
  function hook(name, id, fields, quiet) {
    const parent = parents.get(id)
    const event = { hook_event_name: name, session_id: parent ?? id, agent_id: parent && id, cwd: directory, ...fields }
    return new Promise((resolve) => {
      const child = execFile(PROGRAM, ARGS, { timeout: WAIT, windowsHide: true }, (_, reply) => resolve(reply))
      child.stdin?.on('error', () => {}).end(JSON.stringify(event))
    })
      .then((reply) => {
        const { systemMessage, hookSpecificOutput: output } = JSON.parse(reply)
        if (systemMessage && !quiet) void toast(systemMessage)
        return output.additionalContext ?? output.permissionDecisionReason
      })
      .catch(() => '')
  }

  /** @param {string} message */
  async function toast(message) {
    try {
      await client.tui.showToast({ body: { message, variant: 'info' } })
    } catch {
      // A run without a terminal has nowhere to show it.
    }
  }

  /** @type {(id: string, source: 'resume' | 'compact') => Promise<string>} */
  const block = (id, source) => {
    const quiet = started.has(id)
    started.add(id)
    return hook('SessionStart', id, { source }, quiet)
  }

  return {
    /** @param {{event: Event}} input */
    async event({ event: { type, properties } }) {
      if (type === 'session.created' && properties.info.parentID) {
        parents.set(properties.info.id, properties.info.parentID)
      } else if (type === 'session.compacted') {
        await block(properties.sessionID, 'compact')
      }
    },

    /** @type {(input: {sessionID?: string}, output: {system: string[]}) => Promise<void>} */
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      const text = sessionID && (await block(sessionID, 'resume'))
      if (text) system.push(text)
    },

    /** @type {(input: {sessionID: string}, output: {message: {id: string}, parts: Part[]}) => Promise<void>} */
    async 'chat.message'({ sessionID }, { message, parts }) {
      // An offer leaves out what the block has, which OpenCode asks for only later.
      if (!started.has(sessionID)) await block(sessionID, 'resume')
      const said = parts.filter((part) => part.type === 'text' && !part.synthetic).map((part) => part.text)
      const text = await hook('UserPromptSubmit', sessionID, { prompt: said.join('\n') })
      // Parts are sorted by ID, and this one comes last.
      const id = `prt_${'f'.repeat(12)}${randomBytes(7).toString('hex')}`
      if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true })
    },

    /** @type {(input: Call, output: {args?: Fields}) => Promise<void>} */
    async 'tool.execute.before'({ tool, sessionID }, { args }) {
      if (tool.startsWith(OUR_TOOLS) && args) {
        args[SESSION] = { id: sessionID, parent: parents.get(sessionID), cwd: directory }
      } else if (ACTIONS.includes(tool)) {
        checked = checked.then(() => hook('PreToolUse', sessionID, { tool_name: tool, tool_input: args }))
        const reason = await checked
        if (reason) throw new Error(reason)
      }
    },

    /** @type {(input: Call, output?: {output: string, metadata?: {exit?: number}}) => Promise<void>} */
    async 'tool.execute.after'({ tool, sessionID, args }, result) {
      const failed = tool === 'bash' && result?.metadata?.exit
      if (!result || !(failed || TOOLS_WITH_FILES.includes(tool) || OUR_WRITES.test(tool))) return
      const error = failed ? result.output || 'failed' : undefined
      const text = await hook('PostToolUse', sessionID, { tool_name: tool, tool_input: args, error })
      if (text) result.output += `\n\n${text}`
    },

    /** @type {(input: unknown, output: {messages: {parts: Part[]}[]}) => Promise<void>} */
    async 'experimental.chat.messages.transform'(_, { messages }) {
      for (const part of messages.flatMap(({ parts }) => parts)) {
        if (String(part.tool).startsWith(OUR_TOOLS)) delete part.state?.input?.[SESSION]
      }
    },
  }
}
