// What the bundle needs to know about one of DSH's sessions.

/** @typedef {import('./types.js').Session} Session */

/** @param {Session} [session] */
export function metaOf(session) {
  const { id, cwd, parentSession, origin } = session?.header ?? {}
  return { 'mcp-memory/session': { id, cwd, parent: parentSession, subagent: origin === 'subagent' } }
}

/** The preset of each session. DSH's page picks it after the session is made, so the header may have an earlier one. */
const presets = new WeakMap()

/**
 * @param {Session} session
 * @param {import('./types.js').Event} event
 */
export function notePreset(session, { type, data }) {
  if (type === 'agent-preset/selected') presets.set(session, data?.agentPreset)
}

/**
 * The minimal preset drops our section. Asking for the block would keep its entries from being offered.
 * @param {Session} [session]
 */
export function showsBlock(session) {
  if (!session) return false
  if (!presets.has(session)) {
    presets.set(session, session.header.agentPreset)
    // A session that is resumed has made its choice before we listened.
    for (const event of session.events ?? session.snapshotEvents?.() ?? []) notePreset(session, event)
  }
  return presets.get(session) !== 'minimal'
}

/**
 * Returns a message of ours. Each format of a session's log takes one shape of source. The other fails the turn, or
 * the log's next upgrade.
 * @param {string} text
 * @param {Session} session
 */
export function messageOf(text, { header }) {
  const plugin = 'dsh-mcp-memory'
  const source = (header.version ?? 0) >= 4 ? { kind: `plugin:${plugin}` } : { kind: 'plugin', plugin }
  return { id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}
