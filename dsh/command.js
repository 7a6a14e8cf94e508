// The command /memory.

import { textOf } from './server.js'
import { messageOf, metaOf } from './session.js'

/** @typedef {import('./server.js').Server} Server */
/** @typedef {ReturnType<typeof import('./words.js').wordsIn>} Words */

/**
 * @param {Server} server
 * @param {import('./types.js').Session} session
 * @returns {Promise<import('./words.js').Status>}
 */
export async function statusOf(server, session) {
  const { contents } = await server.call((client) => client.readResource({ uri: 'memory://status', _meta: metaOf(session) }))
  return JSON.parse('text' in contents[0] ? contents[0].text : '')
}

/**
 * @param {import('./words.js').Status} status
 * @param {Words} words
 */
function describe({ taskId, rules, review }, words) {
  return [
    words.status(taskId, rules.length, review.length),
    ...rules.flatMap(({ key, content, avoid = [] }) => [`- ${key}: ${content}`, ...avoid.map((pattern) => `  > ${pattern}`)]),
    ...(review.length > 0 ? [words.toReview] : []),
    ...review.map(({ kind, keys }) => `- ${keys.join(', ')} (${kind})`),
  ].join('\n')
}

/**
 * @param {Server} server
 * @param {() => Words} words
 */
export function memoryCommand(server, words) {
  /** @param {{agent: import('./types.js').Agent, rawInput: string}} invocation */
  async function answer({ agent, rawInput }) {
    const job = rawInput.trim().toLowerCase()
    if (job === '') return describe(await statusOf(server, agent.session), words())
    if (job !== 'learn' && job !== 'review') throw new Error(words().usage)
    const { messages } = await server.call((client) => client.getPrompt({ name: `${job}_memory`, _meta: metaOf(agent.session) }))
    agent.followup(messageOf(textOf(messages.map(({ content }) => content)), agent.session))
    return words()[job]
  }
  return {
    name: 'memory',
    description: 'Long-term memory: rules, learn, review · 长期记忆：规则、学习、复查',
    input: { hint: '[learn | review]' },
    /** @param {Parameters<typeof answer>[0]} invocation */
    handler: (invocation) => answer(invocation).then(
      (text) => ({ kind: 'success', text }),
      (error) => ({ kind: 'error', text: String(error.message).replace(/^MCP error \S+ /, '') })),
  }
}
