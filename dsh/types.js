// The part of DSH that the bundle uses. Only the type checker reads this file.

/**
 * @typedef {object} Header
 * @property {string} id
 * @property {number} [version] the format of the session's log
 * @property {string} [cwd]
 * @property {string} [parentSession]
 * @property {string} [origin]
 * @property {string} [agentPreset]
 */

/** @typedef {{type: string, data?: {agentPreset?: string, turn?: number}}} Event */
/** @typedef {{header: Header, events?: Event[], snapshotEvents?(): Event[]}} Session */
/** @typedef {{session: Session, steer?(message: Message): void, followup(message: Message): void}} Agent */
/** @typedef {{requestRejection?(request: import('node:http').IncomingMessage): unknown}} Connection */
/** @typedef {{agent?: {session: Session}, signal?: AbortSignal}} Scope */
/** @typedef {{type: string, text?: string}} Block */
/** @typedef {{id: string, role: string, content: Block[], source: {kind: string, plugin?: string}}} Message */
/** @typedef {{variables: Record<string, string>}} Assembly */
/** @typedef {{kind: string, messages: Message[]}} Decision */
/** @typedef {Scope & {name: string, arguments?: Record<string, unknown>}} Execution */
/** @typedef {{isError: boolean, content?: Block[], value?: string | {path?: string, exitCode?: number}}} Result */
/** @typedef {{additionalContexts?: Message[]}} Outcome */
/** @typedef {{name: string, order: number, text: string}} Section */

/**
 * @typedef {object} Context
 * @property {(setUp: () => () => unknown) => void} effect
 * @property {(services: string[], add: (ctx: Context) => unknown) => void} inject
 * @property {{register(tool: object): void}} tools
 * @property {{register(command: object): void}} commands
 * @property {{register(route: object): () => void}} webServer
 * @property {Connection} connection
 * @property {{variable(name: string, value: () => string): void, section(section: Section): void}} systemPrompt
 * @property {{
 *   (event: 'system-prompt/assemble',
 *     listener: (draft: Assembly, scope: Scope, next: () => Promise<Assembly>) => Promise<Assembly>): void,
 *   (event: 'agent/pre-step', listener: (scope: Scope, next: () => Promise<Decision>) => Promise<Decision>): void,
 *   (event: 'tools/pre-execute', listener: (exec: Execution, next: () => Promise<object>) => Promise<object>): void,
 *   (event: 'tools/post-execute',
 *     listener: (exec: Execution, result: Result, next: () => Promise<Outcome>) => Promise<Outcome>): void,
 *   (event: 'agent/turn-stopping',
 *     listener: (scope: {agent: Agent, signal: AbortSignal}) => Promise<void>): void,
 *   (event: 'session/event', listener: (session: Session, event: Event) => void): void,
 * }} on
 */

/**
 * @typedef {object} ClientContext
 * @property {(setUp: () => () => unknown) => void} effect
 * @property {{inject(name: string, add: () => unknown): void, register(slot: object, view: Function): unknown}} slots
 */

/**
 * @typedef {object} SlotProps
 * @property {string} sessionId
 * @property {{turn: number}} [turn]
 * @property {<T>(select: (list: {byId?: Record<string, {cwd?: string}>}) => T) => T} [useSessions]
 */

/**
 * @typedef {object} React
 * @property {(type: string | Function, props: object | null, ...children: unknown[]) => unknown} createElement
 * @property {(effect: () => void | (() => void), dependencies: unknown[]) => void} useEffect
 * @property {<T>(initial: T) => [T, (value: T) => void]} useState
 * @property {<T>(follow: (onChange: () => void) => () => void, read: () => T) => T} useSyncExternalStore
 */

export {}
