// The bundle's part in DSH's page: the line under an answer, and the tab Memory. One exception here would replace DSH's
// whole interface, so it asks only for slots and catches everything.

/** @typedef {import('./types.js').React} React */
/** @typedef {import('./types.js').SlotProps} SlotProps */

Reflect.get(window, '__ModuleLoader__')?.load({
  id: 'dsh-mcp-memory',
  /** @param {(name: 'react') => React} require */
  factory(require) {
    const root = document.documentElement
    const title = () => (root.lang.startsWith('zh') ? '记忆' : 'Memory')
    const unavailable = () => (root.lang.startsWith('zh')
      ? '此处的记忆已关闭或无法读取。在项目目录中运行 mcp-memory doctor 可查看原因。'
      : 'Memory is off here, or cannot be read. To see which, run mcp-memory doctor in the project’s folder.')

    /** @param {() => unknown} step */
    function timidly(step) {
      try {
        return step()
      } catch (error) {
        console.warn('mcp-memory: going on without a part of its interface:', error)
        return () => {}
      }
    }

    /** @type {(question: string, query?: Record<string, string>) => Promise<any>} */
    const ask = (question, query) => fetch(`mcp-memory/${question}?${new URLSearchParams({ ...query, language: root.lang })}`)
      .then((response) => (response.ok ? response.json() : undefined))
      .catch(() => undefined)

    /** @param {() => void} onChange */
    function followLanguage(onChange) {
      const observer = new MutationObserver(onChange)
      observer.observe(root, { attributeFilter: ['lang'] })
      return () => observer.disconnect()
    }

    /** @param {React} react */
    function viewsWith(react) {
      const h = react.createElement

      /** @type {(question: string, query: Record<string, string>) => any} */
      function useAnswer(question, query) {
        const [answer, setAnswer] = react.useState(/** @type {unknown} */ (undefined))
        const language = react.useSyncExternalStore(followLanguage, () => root.lang)
        react.useEffect(() => {
          let isCurrent = true
          void ask(question, query).then((value) => isCurrent && setAnswer(value ?? ''))
          return () => void (isCurrent = false)
        }, [language, ...Object.values(query)])
        return answer
      }

      /** @param {SlotProps} props */
      function Line({ sessionId, turn }) {
        const lines = [...new Set(useAnswer('lines', { session: sessionId, turn: String(turn?.turn) }) || [])]
        const style = { color: 'var(--dsw-alias-label-tertiary)', fontSize: 13, lineHeight: '20px', overflowWrap: 'anywhere' }
        return h('div', { className: 'mcp-memory-line', hidden: lines.length === 0, style }, [title(), ...lines].join(' · '))
      }

      /**
       * In early releases only one plugin gets the place under an answer, which DSH takes to list the turn's files.
       * The line then goes into the row of the answer's buttons, and wraps above them.
       * @param {SlotProps} props
       */
      function SpareLine({ sessionId }) {
        const [anchor, setAnchor] = react.useState(/** @type {Element | null} */ (null))
        const [turn, setTurn] = react.useState(0)
        react.useEffect(() => {
          const tail = anchor?.closest('[data-turn-tail]')
          if (tail && !tail.querySelector('.mcp-memory-line')) setTurn(Number(tail.getAttribute('data-turn-tail')))
        }, [anchor])
        const wrapping = '[data-turn-tail] > :has(.mcp-memory-spare) { flex-wrap: wrap; height: auto; row-gap: 4px }'
        if (!turn) return h('span', { ref: setAnchor, hidden: true })
        return h('div', { className: 'mcp-memory-spare', style: { order: -1, flexBasis: '100%', paddingLeft: 6 } },
          h('style', null, wrapping), h(Line, { sessionId, turn: { turn } }))
      }

      /** @param {SlotProps} props */
      function Tab({ sessionId, useSessions }) {
        const cwd = useSessions?.((list) => list.byId?.[sessionId]?.cwd) ?? ''
        const task = useAnswer('task', { session: sessionId, cwd })
        const style = { display: 'block', flex: 1, width: '100%', minHeight: '70vh', border: 0 }
        const src = `mcp-memory/page/#${new URLSearchParams({ task })}`
        // Without a task, the page would open another project.
        if (task === '') return h('p', { id: 'mcp-memory-none', style: { padding: 24 } }, unavailable())
        return task === undefined ? null : h('iframe', { id: 'mcp-memory-page', title: title(), src, style })
      }

      return [
        { name: 'conversation.chat.turnTail', priority: 1000, select: () => ({}), view: Line },
        { name: 'conversation.chat.assistant-actions', view: SpareLine },
        { name: 'conversation.view', order: 50, label: title, view: Tab },
      ]
    }

    /** @param {import('./types.js').ClientContext} ctx */
    function apply(ctx) {
      timidly(() => {
        for (const { view, ...slot } of viewsWith(require('react'))) {
          timidly(() => ctx.slots.inject(slot.name, () => timidly(() => ctx.slots.register({ id: 'memory', ...slot }, view))))
        }
      })
      // The command's answers are worded outside the browser, which so learns the language.
      const tellLanguage = () => void ask('lines')
      timidly(() => ctx.effect(() => (tellLanguage(), followLanguage(tellLanguage))))
    }

    return { inject: ['slots'], apply }
  },
})
