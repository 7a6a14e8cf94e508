// The route in DSH's web server from which client.js gets the lines and the page.

/** @typedef {import('node:http').IncomingMessage} Request */

const PATH = '/mcp-memory'
const LOOPBACK = /^(localhost|(::ffff:)?127(\.\d+){3}|\[?::1\]?)$/

/**
 * DSH guards no plugin's route. This lets in nobody whom its own API would refuse, and no other site's page.
 * @param {Request} request
 * @param {import('./types.js').Connection} connection
 */
function admits(request, connection) {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = request.headers
  const isOwnPage = origin === undefined || origin === 'dsh-app://app' || URL.parse(origin)?.host === host
  if (!isOwnPage || !['same-origin', 'none'].includes(String(site))) return false
  if (connection.requestRejection) return !connection.requestRejection(request)
  // A release with no login lets anyone on this machine drive the agent.
  return LOOPBACK.test(request.socket.remoteAddress ?? '') && LOOPBACK.test(host.replace(/:\d+$/, ''))
}

/**
 * @param {import('./types.js').Connection} connection
 * @param {import('./page.js').Page} page
 * @param {Record<string, (query: URLSearchParams) => unknown>} questions are answered in JSON, by their paths
 */
export function memoryRoute(connection, page, questions) {
  /** @type {(request: Request, response: import('node:http').ServerResponse) => Promise<void>} */
  async function handler(request, response) {
    const headers = { 'content-type': 'application/json', 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' }
    /** @type {(status: number, value: unknown) => void} */
    const answer = (status, value) => void response.writeHead(status, headers).end(JSON.stringify(value))
    try {
      const { pathname, searchParams } = new URL(request.url ?? '', 'http://dsh')
      const [name, ...rest] = pathname.slice(PATH.length + 1).split('/')
      if (!admits(request, connection)) answer(403, 'Only DSH’s own page may ask this.')
      else if (name === 'page') await page.serve(rest.join('/'), request, response)
      else if (Object.hasOwn(questions, name)) answer(200, await questions[name](searchParams))
      else answer(404, 'There is no such page.')
    } catch (error) {
      answer(502, `${error}. Run mcp-memory doctor.`)
    }
  }
  return { kind: 'prefix', path: PATH, handler }
}
