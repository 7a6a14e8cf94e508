// The connection to `mcp-memory serve`, which is started again whenever it has ended.

import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js'

/** How long a turn waits for memory before it goes on without, in milliseconds. */
const WAIT = 3000
/** How long turns stop waiting for a server that has kept one waiting. */
const PAUSE = 15000

/** The server's own settings, and what it needs to reach a database, an endpoint or the git remote of sync. */
const PASSED_ON =
  /^(DSH_HOME|MCP_MEMORY_.*|PG.*|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|SSH_AUTH_SOCK|GIT_.*|XDG_.*|DBUS_SESSION_BUS_ADDRESS)$/i

/** The field of _meta that asks for the user's lines, and that has them in the answer. */
export const LINES = 'mcp-memory/lines'

/** @typedef {import('@modelcontextprotocol/sdk/types.js').Tool} Tool */
/** @typedef {Record<string, unknown>} Meta */

export class Server {
  /** @type {Promise<Client> | undefined} */
  #client
  #pausedUntil = 0
  #closed = false
  /** The calls that have no answer yet. */
  #calls = 0

  /**
   * @param {{command: string, args: string[]}} program
   * @param {(tools: Tool[]) => void} onTools gets the tools after each start
   */
  constructor(program, onTools) {
    this.program = program
    this.onTools = onTools
  }

  /** @returns {Promise<Client>} */
  connect() {
    if (this.#closed) return Promise.reject(new Error('DSH is shutting down'))
    if (!this.#client) {
      const forget = () => {
        if (this.#client === started) this.#client = undefined
      }
      const started = this.#start(forget)
      started.catch(forget)
      this.#client = started
    }
    return this.#client
  }

  /** @param {() => void} onEnd */
  async #start(onEnd) {
    // A call that names no session must not be taken for one in DSH's own folder.
    const env = { ...passedOn(), MCP_MEMORY_SHARED_CONNECTION: 'true' }
    const transport = new StdioClientTransport({ ...this.program, env })
    const client = new Client({ name: 'dsh', version: '1' })
    client.onclose = onEnd
    try {
      await client.connect(transport, { timeout: WAIT })
      this.onTools((await client.listTools({}, { timeout: WAIT })).tools)
    } catch (error) {
      void client.close()
      throw error
    }
    return client
  }

  /**
   * Makes a request once, and waits for as long as it takes: a write whose answer was lost may have been made.
   * @template T
   * @param {(client: Client) => Promise<T>} request
   */
  async call(request) {
    const client = await this.connect()
    this.#calls++
    try {
      return await request(client)
    } finally {
      this.#calls--
    }
  }

  /**
   * Returns a prompt's text, and its lines for the user. It never fails and never waits long: it logs why, and gives
   * nothing.
   * @param {string} name
   * @param {Record<string, string>} args
   * @param {Meta} _meta
   * @param {AbortSignal} [signal]
   * @returns {Promise<{text: string, lines?: import('./words.js').Line[]}>}
   */
  async prompt(name, args, _meta, signal) {
    if (Date.now() < this.#pausedUntil) return { text: '' }
    const get = async () => (await this.connect()).getPrompt({ name, arguments: args, _meta }, { signal, timeout: WAIT })
    try {
      const reply = await get().catch((error) => (hasCode(error, ErrorCode.ConnectionClosed) ? get() : Promise.reject(error)))
      const lines = /** @type {import('./words.js').Line[] | undefined} */ (reply._meta?.[LINES])
      return { text: textOf(reply.messages.map((message) => message.content)), lines }
    } catch (error) {
      if (!signal?.aborted) this.failed(error)
      return { text: '' }
    }
  }

  /** @param {unknown} error */
  failed(error) {
    // A server that is busy with another session's call has not hung, and must finish it.
    if (hasCode(error, ErrorCode.RequestTimeout) && this.#calls === 0) {
      this.#pausedUntil = Date.now() + PAUSE
      void this.#stop()
    }
    // DSH shows its own logger's lines nowhere, so this goes to stderr, as the server's do.
    console.warn(`mcp-memory: going on without memory, because "${this.program.command}" failed: ${error}. Run \`mcp-memory doctor\`.`)
  }

  close() {
    this.#closed = true
    return this.#stop()
  }

  async #stop() {
    const stopping = this.#client
    this.#client = undefined
    await stopping?.then((client) => client.close(), () => {})
  }
}

export function passedOn() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name)))
}

/** @param {{type: string, text?: string}[]} blocks */
export function textOf(blocks) {
  return blocks.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n')
}

/**
 * @param {unknown} error
 * @param {ErrorCode} code
 */
function hasCode(error, code) {
  return error instanceof McpError && error.code === code
}
