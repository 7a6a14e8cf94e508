// The plugin that connects OpenCode to mcp-memory. `mcp-memory setup opencode` writes this
// file, and `--remove` deletes it. It passes events to the hook, which has all the rules.

import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'

const [PROGRAM, ...ARGS] = ["mcp-memory","hook","--host","opencode"]
/** In milliseconds. The hook gives up by itself before that. */
const WAIT = 6000
const OUR_TOOLS = 'mcp-memory_'
/** In version 1 a call has no _meta, so the server takes its session from this argument. */
const SESSION = '_session'
const TOOLS_WITH_FILES = ['read', 'edit', 'write', 'apply_patch', 'patch']
const ACTIONS = ['bash', 'shell', 'edit', 'multiedit', 'write', 'apply_patch', 'patch']
const OUR_WRITES = /^mcp-memory_memory_(remember|forget|clear_task)$/

/** @typedef {Record<string, unknown>} Fields */

/**
 * Returns what both versions do at each moment. Each gives the text for the model, and none fails, since that would
 * fail the user's turn.
 * @param {string} directory
 * @param {(id: string) => Promise<string | undefined>} parentOf a session, if that is a subagent's
 * @param {(line: string) => unknown} [show] shows a line to the user
 */
function moments(directory, parentOf, show) {
  /** The sessions whose block the hook knows. @type {Set<string>} */
  const started = new Set()
  /** The last check of a call. OpenCode starts a message's calls at once, and a later one must learn of a hold. */
  let checked = Promise.resolve('')

  /** @type {(name: string, id: string, fields: Fields) => Promise<string>} */
  async function hook(name, id, fields) {
    try {
      const parent = await parentOf(id)
      const session = { session_id: parent ?? id, agent_id: parent && id, cwd: directory, hides_lines: !show }
      const reply = await new Promise((resolve) => {
        const child = execFile(PROGRAM, ARGS, { timeout: WAIT, windowsHide: true }, (_, stdout) => resolve(stdout))
        child.stdin?.on('error', () => {}).end(JSON.stringify({ hook_event_name: name, ...session, ...fields }))
      })
      const { systemMessage, reason, hookSpecificOutput: output } = JSON.parse(reply)
      if (systemMessage) show?.(systemMessage)
      return reason ?? output.additionalContext ?? output.permissionDecisionReason
    } catch {
      return ''
    }
  }

  /** @type {(id: string, source?: 'resume' | 'compact') => Promise<string>} */
  function block(id, source = 'resume') {
    started.add(id)
    return hook('SessionStart', id, { source })
  }

  return {
    block,

    /** @type {(id: string, prompt: string) => Promise<string>} */
    async prompt(id, prompt) {
      // An offer leaves out what the block has, which OpenCode asks for only later.
      if (!started.has(id)) await block(id)
      return hook('UserPromptSubmit', id, { prompt })
    },

    /** Throws the reason to hold a call. @type {(id: string, tool: string, input: unknown) => Promise<void>} */
    async beforeTool(id, tool, input) {
      if (!ACTIONS.includes(tool)) return
      checked = checked.then(() => hook('PreToolUse', id, { tool_name: tool, tool_input: input }))
      const reason = await checked
      if (reason) throw new Error(reason)
    },

    /** @type {(id: string, tool: string, input: unknown, output: string, exit?: number) => Promise<string>} */
    async afterTool(id, tool, input, output, exit) {
      if (!(exit || TOOLS_WITH_FILES.includes(tool) || OUR_WRITES.test(tool))) return ''
      return hook('PostToolUse', id, { tool_name: tool, tool_input: input, error: exit ? output || 'failed' : undefined })
    },

    /** @type {(id: string, agent?: string) => Promise<string>} */
    stop: (id, agent) => hook('Stop', id, { permission_mode: agent }),
  }
}

/** @typedef {{type: string, text?: string, synthetic?: boolean, state?: {input?: Fields}} & Fields} Part */
/** @typedef {{sessionID: string, tool: string, args: Fields}} Call */
/** @typedef {{type: string, properties: {sessionID: string, info: {id: string, parentID?: string}}}} Event */
/** @typedef {{tui: {showToast(toast: {body: {message: string, variant: string}}): Promise<unknown>}}} Client */

/**
 * Returns the hooks of version 1. It does not wait for a plugin at the end of a turn, so none is sent back.
 * @param {{directory: string, client: Client}} project
 */
async function server({ directory, client }) {
  /** The subagents' parents. @type {Map<string, string>} */
  const parents = new Map()
  // A run without a terminal has nowhere to show a line.
  const toast = (/** @type {string} */ message) => client.tui.showToast({ body: { message, variant: 'info' } }).catch(() => {})
  const at = moments(directory, async (id) => parents.get(id), toast)

  return {
    /** @param {{event: Event}} input */
    async event({ event: { type, properties } }) {
      if (type === 'session.created' && properties.info.parentID) {
        parents.set(properties.info.id, properties.info.parentID)
      } else if (type === 'session.compacted') {
        await at.block(properties.sessionID, 'compact')
      }
    },

    /** @type {(input: {sessionID?: string}, output: {system: string[]}) => Promise<void>} */
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      const text = sessionID && (await at.block(sessionID))
      if (text) system.push(text)
    },

    /** @type {(input: {sessionID: string}, output: {message: {id: string}, parts: Part[]}) => Promise<void>} */
    async 'chat.message'({ sessionID }, { message, parts }) {
      const said = parts.filter((part) => part.type === 'text' && !part.synthetic).map((part) => part.text)
      const text = await at.prompt(sessionID, said.join('\n'))
      // Parts are sorted by ID, and this one comes last.
      const id = `prt_${'f'.repeat(12)}${randomBytes(7).toString('hex')}`
      if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true })
    },

    /** @type {(input: Call, output: {args?: Fields}) => Promise<void>} */
    async 'tool.execute.before'({ tool, sessionID }, { args }) {
      if (tool.startsWith(OUR_TOOLS) && args) args[SESSION] = { id: sessionID, parent: parents.get(sessionID), cwd: directory }
      await at.beforeTool(sessionID, tool, args)
    },

    /** @type {(input: Call, output?: {output: string, metadata?: {exit?: number}}) => Promise<void>} */
    async 'tool.execute.after'({ tool, sessionID, args }, result) {
      const text = result && (await at.afterTool(sessionID, tool, args, result.output, result.metadata?.exit))
      if (result && text) result.output += `\n\n${text}`
    },

    /** @type {(input: unknown, output: {messages: {parts: Part[]}[]}) => Promise<void>} */
    async 'experimental.chat.messages.transform'(_, { messages }) {
      for (const part of messages.flatMap(({ parts }) => parts)) {
        if (String(part.tool).startsWith(OUR_TOOLS)) delete part.state?.input?.[SESSION]
      }
    },
  }
}

/**
 * What any hook of version 2 gets. Each has only some of it.
 * @typedef {object} Moment
 * @property {string} sessionID
 * @property {string} agent
 * @property {Part[]} system
 * @property {{text: string}} prompt
 * @property {string} tool
 * @property {unknown} input
 * @property {{content?: string | Part[], metadata?: {exit?: number}}} [result]
 */

/**
 * @typedef {object} Context
 * @property {{directory: string}} location
 * @property {{hook(name: string, listener: (moment: Moment) => Promise<unknown>): unknown}} tool
 * @property {Context['tool'] & {
 *   get(session: {sessionID: string}): Promise<{parentID?: string}>,
 *   synthetic(message: {sessionID: string, text: string, resume?: boolean}): Promise<unknown>,
 * }} session
 */

/**
 * Adds the hooks of version 2.
 * @param {Context} ctx
 */
async function setup({ location, session, tool }) {
  const at = moments(location.directory, async (sessionID) => (await session.get({ sessionID })).parentID)
  /** The agent of each session's last request, such as "plan". @type {Map<string, string>} */
  const agents = new Map()
  /** @type {(sessionID: string, text: string, resume: boolean) => Promise<unknown>} */
  const tell = async (sessionID, text, resume) => text && session.synthetic({ sessionID, text, resume }).catch(() => {})

  await session.hook('context', async ({ sessionID, agent, system }) => {
    agents.set(sessionID, agent)
    const text = await at.block(sessionID)
    if (text) system.push({ type: 'text', text })
  })
  await session.hook('compaction', ({ sessionID }) => at.block(sessionID, 'compact'))
  await session.hook('prompt', async ({ sessionID, prompt }) => tell(sessionID, await at.prompt(sessionID, prompt.text), false))
  await tool.hook('execute.before', (call) => at.beforeTool(call.sessionID, call.tool, call.input))
  await tool.hook('execute.after', async (call) => {
    if (!call.result) return
    const { content = [], metadata } = call.result
    const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content
    const text = await at.afterTool(call.sessionID, call.tool, call.input, parts.map((part) => part.text).join('\n'), metadata?.exit)
    if (text) call.result = { ...call.result, content: [...parts, { type: 'text', text }] }
  })
  // This one is experimental, so it comes last.
  await session.hook('experimental.idle', async ({ sessionID }) => tell(sessionID, await at.stop(sessionID, agents.get(sessionID)), true))
}

export default { id: 'mcp-memory', server, setup }
