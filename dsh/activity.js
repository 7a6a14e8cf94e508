// What memory has done in each turn. It lasts as long as DSH runs: a session's log cannot take an event of ours.

/** @typedef {import('./types.js').Header} Header */
/** @typedef {import('./words.js').Line} Line */

/** How many sessions are kept. */
const MOST = 500

export class Activity {
  /** @type {Map<string, {header: Header, pending: Line[], turns: Map<number, Line[]>}>} */
  #sessions = new Map()

  /**
   * Returns the record of a session, or for a subagent that of the session that the user sees.
   * @param {Header} header
   */
  #recordOf(header) {
    const parent = header.origin === 'subagent' ? this.#sessions.get(header.parentSession ?? '') : undefined
    const record = parent ?? this.#sessions.get(header.id) ?? { header, pending: /** @type {Line[]} */ ([]), turns: new Map() }
    this.#sessions.delete(header.id)
    this.#sessions.set(header.id, record)
    if (this.#sessions.size > MOST) this.#sessions.delete(this.#sessions.keys().next().value ?? '')
    return record
  }

  /**
   * @param {Header} header
   * @param {Line[]} lines
   */
  add(header, lines) {
    this.#recordOf(header).pending.push(...lines)
  }

  /**
   * @param {Header} header
   * @param {number} turn
   */
  endTurn(header, turn) {
    const record = this.#recordOf(header)
    if (record.header.id === header.id) record.turns.set(turn, record.pending.splice(0))
  }

  /**
   * @param {string} id of a session
   * @param {number} turn
   */
  linesOf(id, turn) {
    return this.#sessions.get(id)?.turns.get(turn) ?? []
  }
}
