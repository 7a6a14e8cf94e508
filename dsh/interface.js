// What a person sees of memory in DSH: a line under each answer, the command and the tab. DSH's APIs change between
// releases, so a part whose API is missing is left out.

import { Activity } from './activity.js'
import { memoryCommand, statusOf } from './command.js'
import { Page } from './page.js'
import { memoryRoute } from './route.js'
import { wordsIn } from './words.js'

/** @typedef {import('./types.js').Context} Context */

export class Interface {
  activity = new Activity()
  /** Whether there is a page to show lines on. */
  showsLines = false
  /** Only the browser knows DSH's language, and tells it with each question. */
  #words = wordsIn('en')

  /**
   * @param {Context} ctx
   * @param {import('./server.js').Server} server
   */
  constructor(ctx, server) {
    given(ctx, ['commands'], ({ commands }) => commands.register(memoryCommand(server, () => this.#words)))
    given(ctx, ['webServer', 'connection'], (web) => {
      const page = new Page(server.program)
      web.effect(() => () => page.close())
      web.effect(() => web.webServer.register(memoryRoute(web.connection, page, {
        lines: (query) => {
          this.#words = wordsIn(query.get('language') ?? '')
          return this.activity.linesOf(query.get('session') ?? '', Number(query.get('turn'))).map(this.#words.line)
        },
        task: async (query) => {
          const header = { id: query.get('session') ?? '', cwd: query.get('cwd') || undefined }
          return (await statusOf(server, { header })).taskId
        },
      })))
      this.showsLines = true
    })
  }
}

/**
 * Adds a part once DSH has some services.
 * @param {Context} ctx
 * @param {string[]} services
 * @param {(ctx: Context) => unknown} add
 */
function given(ctx, services, add) {
  /** @param {() => unknown} step */
  const timidly = (step) => {
    try {
      step()
    } catch (error) {
      console.warn(`mcp-memory: going on without the part that needs ${services.join(' and ')}: ${error}`)
    }
  }
  timidly(() => ctx.inject(services, (inner) => timidly(() => add(inner))))
}
