// The DSH bundle. It tells mcp-memory which session each request is from, and puts what
// comes back in front of the model. All rules about memory are the server's.

import { existsSync } from 'node:fs'
import { delimiter, dirname, isAbsolute, join } from 'node:path'
import { Interface } from './interface.js'
import { LINES, Server, textOf } from './server.js'
import { messageOf, metaOf, notePreset, showsBlock } from './session.js'

export const name = 'dsh-mcp-memory'
export const inject = ['tools', 'systemPrompt']

/** @typedef {import('@modelcontextprotocol/sdk/types.js').CallToolResult} CallToolResult */
/** @typedef {import('./types.js').Context} Context */
/** @typedef {import('./types.js').Scope} Scope */
/** @typedef {import('./types.js').Session} Session */

/** Marks DSH's process while a bundle is at work. A profile may have two: setup's, and a released one. */
const ACTIVE = Symbol.for('dsh-mcp-memory')

/**
 * @param {Context} ctx
 * @param {{command?: string, args?: string[], promptOrder?: number}} [config]
 */
export async function apply(ctx, config) {
  if (Reflect.has(globalThis, ACTIVE)) return
  Reflect.set(globalThis, ACTIVE, true)
  ctx.effect(() => () => void Reflect.deleteProperty(globalThis, ACTIVE))

  const { command = ownProgram(), args = ['serve'], promptOrder = 120 } = config ?? {}
  // The agent's shell must find the program too, as for `mcp-memory learn`.
  if (isAbsolute(command)) process.env.PATH += delimiter + dirname(command)
  /** @type {Set<string>} */
  const registered = new Set()
  const server = new Server({ command, args }, (tools) => {
    for (const tool of tools.filter(({ name }) => !registered.has(name))) {
      ctx.tools.register(bridged(server, tool))
      registered.add(tool.name)
    }
  })
  ctx.effect(() => () => server.close())
  const shown = new Interface(ctx, server)

  /**
   * Passes an event on, and returns what the server has for the model.
   * @param {string} prompt
   * @param {Record<string, string>} args
   * @param {Session} session
   * @param {AbortSignal} [signal]
   */
  async function tell(prompt, args, session, signal) {
    const { text, lines = [] } = await server.prompt(prompt, args, { ...metaOf(session), [LINES]: shown.showsLines }, signal)
    shown.activity.add(session.header, lines)
    return text
  }

  // A section's text is a template, so stored text travels as a variable's value.
  ctx.systemPrompt.variable('mcp_memory', () => '')
  ctx.systemPrompt.section({ name: 'mcp-memory', order: promptOrder, text: '{{mcp_memory}}' })
  ctx.on('system-prompt/assemble', async (_, { agent, signal }, next) => {
    const block = agent && showsBlock(agent.session) ? await tell('memory_context', {}, agent.session, signal) : ''
    const assembly = await next()
    return { ...assembly, variables: { ...assembly.variables, mcp_memory: block } }
  })

  ctx.on('session/event', (session, event) => {
    notePreset(session, event)
    if (event.type === 'turn/end') shown.activity.endTurn(session.header, Number(event.data?.turn))
    if (event.type !== 'compaction/summary') return
    // The server takes requests in order, so this one comes before the next offer.
    void tell(showsBlock(session) ? 'memory_context' : 'budget_memory', { compacted: 'true' }, session)
  })

  /**
   * Returns an offer as a message, so that the system prompt stays cacheable, or else nothing.
   * @param {Record<string, string> | undefined} args
   * @param {Scope} scope
   */
  async function offer(args, { agent, signal }) {
    if (!args || !agent) return []
    const text = await tell('recall_memory', args, agent.session, signal)
    return text ? [messageOf(text, agent.session)] : []
  }

  ctx.on('agent/pre-step', async (scope, next) => {
    const decision = await next()
    if (decision.kind === 'reject') return decision
    const said = textOf(decision.messages.filter(({ source }) => source.kind === 'user').flatMap(({ content }) => content))
    const offered = await offer(said ? { query: ends(said) } : undefined, scope)
    return { ...decision, messages: [...decision.messages, ...offered] }
  })

  ctx.on('tools/pre-execute', async (exec, next) => {
    const reason = exec.agent ? await tell('check_call', callOf(exec), exec.agent.session, exec.signal) : ''
    return reason ? { kind: 'deny', reason } : next()
  })

  ctx.on('tools/post-execute', async (exec, result, next) => {
    const outcome = await next()
    const offered = await offer(result.isError ? undefined : { ...callOf(exec), result: resultOf(result) }, exec)
    if (offered.length === 0) return outcome
    return { ...outcome, additionalContexts: [...(outcome.additionalContexts ?? []), ...offered] }
  })

  ctx.on('agent/turn-stopping', async ({ agent, signal }) => {
    const reason = signal.aborted || !agent.steer ? '' : await tell('check_turn', {}, agent.session, signal)
    if (reason) agent.steer?.(messageOf(reason, agent.session))
  })

  // An exception here would abort DSH's boot.
  await server.connect().catch((error) => server.failed(error))
}

/** How much of each end of a huge text is sent, which keeps it within a message's limit. */
const END = 200_000

/** @param {string} text */
function ends(text) {
  return text.length > 2 * END ? `${text.slice(0, END)}\n${text.slice(-END)}` : text
}

/**
 * An exception would make the call fail, so nothing about it is taken for granted.
 * @param {import('./types.js').Execution} exec
 */
function callOf(exec) {
  const texts = Object.entries(exec.arguments ?? {}).filter(([, value]) => typeof value === 'string')
  return { tool: exec.name, input: JSON.stringify(Object.fromEntries(texts.map(([key, text]) => [key, ends(String(text))]))) }
}

/** @param {import('./types.js').Result} result */
function resultOf({ value, content }) {
  // The minimal preset has the exit code only in its text. Any other result without one is of no interest.
  const exitCode = typeof value === 'string' ? undefined : value?.exitCode ?? 0
  return JSON.stringify({ exitCode, output: exitCode === 0 ? '' : ends(textOf(content ?? [])) })
}

/** Returns the program that a released bundle brings. */
function ownProgram() {
  const folder = join(import.meta.dirname, 'platforms', `${process.platform}-${process.arch}`)
  return existsSync(folder) ? join(folder, process.platform === 'win32' ? 'mcp-memory.exe' : 'mcp-memory') : 'mcp-memory'
}

/**
 * Returns one of the server's tools as a tool of DSH.
 * @param {Server} server
 * @param {import('./server.js').Tool} tool
 */
function bridged(server, tool) {
  return {
    name: `mcp__memory__${tool.name}`,
    description: tool.description,
    parameters: tool.inputSchema,
    output: {
      schema: { type: 'string' },
      render: (/** @type {unknown} */ _, /** @type {string} */ text) => [{ type: 'text', text }],
    },
    async execute(/** @type {Record<string, unknown>} */ args, /** @type {Scope} */ { agent, signal }) {
      const call = { name: tool.name, arguments: args, _meta: metaOf(agent?.session) }
      const result = /** @type {CallToolResult} */ (await server.call((client) => client.callTool(call, undefined, { signal })))
      if (result.isError) throw new Error(textOf(result.content).replace(/^Error: /, ''))
      return textOf(result.content)
    },
  }
}
