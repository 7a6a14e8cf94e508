// The DSH bundle. It tells mcp-memory which session each request is from, and puts what
// comes back in front of the model. All rules about memory are the server's.

import { Server, textOf } from './server.js'

export const name = 'dsh-mcp-memory'
export const inject = ['tools', 'systemPrompt']

/** How much of each end of a huge prompt is sent, which keeps it within a message's limit. */
const QUERY_END = 200_000

/** @typedef {{session: {header: {id: string, cwd?: string, parentSession?: string}}}} Agent */
/** @typedef {{agent?: Agent, signal?: AbortSignal}} Scope */
/** @typedef {{id: string, role: string, content: {type: string, text?: string}[], source: {kind: string, plugin?: string}}} Message */
/** @typedef {{variables: Record<string, string>}} Assembly */
/** @typedef {{kind: string, messages: Message[]}} Decision */

/**
 * The part of DSH that the bundle uses.
 * @typedef {object} Context
 * @property {(setUp: () => () => unknown) => void} effect
 * @property {{register(tool: object): void}} tools
 * @property {{variable(name: string, value: () => string): void, section(section: {name: string, order: number, text: string}): void}} systemPrompt
 * @property {{
 *   (event: 'system-prompt/assemble', listener: (draft: Assembly, scope: Scope, next: () => Promise<Assembly>) => Promise<Assembly>): void,
 *   (event: 'agent/pre-step', listener: (scope: Scope & {step: number}, next: () => Promise<Decision>) => Promise<Decision>): void,
 * }} on
 */

/**
 * @param {Context} ctx
 * @param {{command?: string, args?: string[], promptOrder?: number}} [config]
 */
export async function apply(ctx, config) {
  const { command = 'mcp-memory', args = ['serve'], promptOrder = 120 } = config ?? {}
  /** @type {Set<string>} */
  const registered = new Set()
  const server = new Server({ command, args }, (tools) => {
    for (const tool of tools.filter(({ name }) => !registered.has(name))) {
      ctx.tools.register(bridged(server, tool))
      registered.add(tool.name)
    }
  })
  ctx.effect(() => () => server.close())

  // A section's text is a template, so stored text travels as a variable's value.
  ctx.systemPrompt.variable('mcp_memory', () => '')
  ctx.systemPrompt.section({ name: 'mcp-memory', order: promptOrder, text: '{{mcp_memory}}' })
  ctx.on('system-prompt/assemble', async (_, { agent, signal }, next) => {
    const block = agent ? await server.prompt('memory_context', {}, sessionOf(agent), signal) : ''
    const assembly = await next()
    return { ...assembly, variables: { ...assembly.variables, mcp_memory: block } }
  })

  // What matches the user's words is a message, so that the system prompt stays cacheable.
  ctx.on('agent/pre-step', async ({ agent, step, signal }, next) => {
    const decision = await next()
    if (decision.kind === 'reject' || step !== 1) return decision
    const said = textOf(decision.messages.filter(({ source }) => source.kind === 'user').flatMap(({ content }) => content))
    const query = said.length > 2 * QUERY_END ? `${said.slice(0, QUERY_END)}\n${said.slice(-QUERY_END)}` : said
    const text = query && (await server.prompt('recall_memory', { query }, sessionOf(agent), signal))
    if (!text) return decision
    const recalled = { id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'plugin', plugin: name } }
    return { ...decision, messages: [...decision.messages, recalled] }
  })

  // An exception here would abort DSH's boot.
  await server.connect().catch((error) => server.failed(error))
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
      const result = await server.callTool(tool.name, args, sessionOf(agent), signal)
      if (result.isError) throw new Error(textOf(result.content).replace(/^Error: /, ''))
      return textOf(result.content)
    },
  }
}

/** @param {Agent} [agent] */
function sessionOf(agent) {
  const header = agent?.session.header
  return { 'mcp-memory/session': { id: header?.id, cwd: header?.cwd, parent: header?.parentSession } }
}
