// The page's words in English.

const number = (/** @type {number} */ n) => n.toLocaleString('en')
const entries = (/** @type {number} */ n) => (n === 1 ? '1 entry' : `${number(n)} entries`)
/** The server's own words say these best. */
const sentence = (/** @type {{detail: string}} */ { detail }) => `${detail[0].toUpperCase()}${detail.slice(1)}.`

/** @type {(alternatives: [string, string][], verbs: Record<string, string>) => string} */
const either = (alternatives, verbs) => alternatives.map(([verb, what]) => `${verbs[verb] ?? ''}“${what}”`).join(' or ')
const times = (/** @type {number} */ n) => (n === 1 ? 'once' : `${number(n)} times`)

export const english = {
  otherLanguage: '中文',
  theme: 'Light / dark',
  viewsLabel: 'Views',
  /** @type {Record<string, string>} */
  views: {
    entries: 'Entries',
    rules: 'Rules',
    review: 'Review',
    notes: 'Notes',
    history: 'History',
    block: 'What the model sees',
    overview: 'Overview',
  },
  close: 'Close',
  more: 'Show more',
  /** @type {(n: number) => string} */
  andMore: (n) => `and ${number(n)} more`,
  moved: 'The list has moved, so nothing was done. Point at the item again.',

  tasks: 'Projects',
  noTask: 'No project yet',
  everywhere: 'All projects (*)',
  everywhereHelp: 'What is stored here holds in every project. Commands and agents call it *.',
  newTask: 'New project',
  taskName: 'Name',
  create: 'Create',
  filterTasks: 'Filter by name or folder',
  /** @type {(n: number) => string} */
  moreTasks: (n) => `The filter finds ${number(n)} more.`,
  noSuchTask: 'No project matches. A folder is known once something has been stored from it.',
  howToLink: 'No folder is known to use this memory. To make one use it, run there:',
  /** @type {(n: number, time: string) => string} */
  cleared: (n, time) => `${entries(n)} went from here on ${time}.`,
  deletedTasks: 'Deleted',
  damaged: 'damaged',
  howToStart: 'A project is listed once an agent has stored something there. '
    + 'To start, run these in a project, or name one here.',
  clear: 'Delete all entries',
  deleteVault: 'Delete this project’s memory',
  /** @type {(n: number) => string} */
  willGo: (n) => `${entries(n)} will go. You can undo this for 90 days.`,
  /** @type {(title: string, n: number) => string} */
  emptiedTask: (title, n) => `Deleted ${entries(n)} of “${title}”.`,
  /** @type {(title: string, n: number) => string} */
  deletedTask: (title, n) => `Deleted the memory of “${title}”, with ${entries(n)}.`,
  /** @type {(title: string) => string} */
  restoredTask: (title) => `Restored the memory of “${title}”.`,

  search: 'Search',
  allTasks: 'In all projects',
  order: 'Order',
  /** @type {Record<string, string>} */
  orders: {
    '': 'Best first',
    newest: 'Newest',
    oldest: 'Oldest',
    'most-used': 'Most used',
    'least-used': 'Least used',
  },
  count: entries,
  /** @type {(n: number, total: number) => string} */
  hits: (n, total) => `${n === 1 ? '1 hit' : `${number(n)} hits`} among ${entries(total)}`,
  empty: 'Nothing is stored here yet. Agents save decisions, commands and fixes as they work, and you can add your own.',
  /** @type {(n: number) => string} */
  waiting: (n) => `Shared files that wait for mcp-memory trust: ${number(n)}`,
  skipped: 'Some projects were not searched.',
  rule: 'rule',
  inShort: 'Summary',
  offeredOn: 'Offered on',
  patterns: 'Patterns',
  /** @type {(file: string) => string} */
  importedFrom: (file) => `imported from ${file}`,
  /** @type {(branch: string) => string} */
  onBranch: (branch) => `written on ${branch}`,
  /** @type {(folder: string) => string} */
  inFolder: (folder) => `in ${folder}`,
  pinned: 'pinned',
  shared: 'shared',
  noDate: 'no date',
  unused: 'not used yet',
  /** @type {(n: number, day: string) => string} */
  used: (n, day) => `used ${number(n)}×, last on ${day}`,
  /** @type {(day: string) => string} */
  expires: (day) => `until ${day}`,
  /** @type {(day: string) => string} */
  expired: (day) => `expired on ${day}`,
  /** @type {(keys: string) => string} */
  replaces: (keys) => `replaces ${keys}`,
  /** @type {(file: string) => string} */
  sharedIn: (file) => `to change it, edit ${file}`,
  /** @type {(keys: string) => string} */
  newer: (keys) => `A later entry looks alike: ${keys}.`,
  /** @type {(names: string) => string} */
  gone: (names) => `No longer in the project: ${names}.`,

  add: 'Add',
  edit: 'Edit',
  pin: 'Pin',
  unpin: 'Unpin',
  remove: 'Delete',
  save: 'Save',
  undo: 'Undo',
  moreFields: 'More: summary, files, tags, expiry, pin',
  key: 'Key',
  content: 'Content',
  summary: 'Summary: one line, shown where the content does not fit (optional)',
  ruleHelp: 'Rule: your standing instruction, in view in every session',
  avoid: 'Mistakes to stop and steps to remind of, one pattern on each line (optional)',
  paths: 'Files on which to offer it, one glob on each line (optional)',
  tags: 'Tags, separated by commas',
  expiry: 'Expires after (optional)',
  pinHelp: 'Pinned: shown first, never evicted',
  /** @type {(name: string) => string} */
  draft: (name) => `Unsaved draft: ${name}`,
  draftKept: 'This is your unsaved draft.',
  draftsPurged: 'A text has been purged since. A purge cannot reach a draft, so discard one that holds that text.',
  discardDraft: 'Discard draft',
  /** @type {(key: string) => string} */
  exists: (key) => `There is an entry “${key}” already. Nothing was changed.`,
  editExisting: 'Edit that entry',
  changedMeanwhile: 'Someone has changed this text in the meantime. Nothing was saved.',
  deletedMeanwhile: 'Someone has removed this in the meantime. Nothing was saved.',
  theirs: 'Now stored',
  yours: 'Yours',
  overwrite: 'Replace it with mine',
  saveAsNew: 'Save mine as new',
  /** @type {(name: string) => string} */
  didSave: (name) => `Saved “${name}”.`,
  /** @type {(name: string) => string} */
  didDelete: (name) => `Deleted “${name}”.`,
  /** @type {(key: string) => string} */
  didPin: (key) => `Pinned “${key}”.`,
  /** @type {(key: string) => string} */
  didUnpin: (key) => `Unpinned “${key}”.`,
  /** @type {(key: string) => string} */
  didConfirm: (key) => `Confirmed “${key}”. Any other finding about it stays.`,
  /** @type {(key: string, other: string) => string} */
  didKeepBoth: (key, other) => `Kept both “${key}” and “${other}”.`,
  /** @type {(key: string, old: string) => string} */
  didReplace: (key, old) => `“${key}” has replaced “${old}”.`,
  /** @type {(key: string) => string} */
  didRestore: (key) => `Restored “${key}”.`,
  /** @type {(patterns: string) => string} */
  patternsGone: (patterns) => `These patterns went with it, and hold nothing now: ${patterns}`,
  /** @type {(key: string) => string} */
  ruleGone: (key) => `That was a rule, and “${key}” is none.`,
  /** @type {(keys: string) => string} */
  similar: (keys) => `Similar entries: ${keys}.`,
  summaryDropped: 'Its summary was of the old text, and is gone.',
  saysThatAlready: 'The notes already say this, so nothing was written.',
  undid: 'Undone.',
  /** @type {(keys: string) => string} */
  kept: (keys) => `Changed since, and so left as they are: ${keys}`,
  /** @type {(keys: string) => string} */
  evicted: (keys) => `The vault is full, so these had to go: ${keys}`,
  /** @type {(n: number) => string} */
  overBudget: (n) => `The notes are now ${number(n)} characters over their budget, so nothing can be added.`,
  unrecorded: 'History cannot be written, so this cannot be undone.',
  deletesElsewhere: 'Sync deletes that on your other machines too.',
  leavesMachine: 'This project stays on this machine, but sync takes this text to your others.',

  /** @type {(n: number) => string} */
  findings: (n) => `To decide: ${number(n)}. Each is a guess, and nothing has been changed.`,
  noFindings: 'Nothing needs a decision. Entries that look out of date, alike or unused would show here.',
  noProject: 'Files and branches were not checked, since this project’s folder is not known on this machine.',
  keepBoth: 'Keep both',
  keepOnlyThis: 'Keep only this',
  stillHolds: 'It still holds',
  /** @type {Record<string, string>} */
  kinds: {
    secret: 'secret',
    doubled: 'key twice',
    hidden: 'hidden',
    gone: 'gone',
    changed: 'changed',
    expired: 'expired',
    similar: 'look-alikes',
    'evicted-next': 'next to go',
    conflict: 'conflict',
    branch: 'branch gone',
    handoff: 'old hand-off',
    pattern: 'bad pattern',
    overridden: 'overridden',
    unused: 'unused',
  },
  /** @type {Record<string, (paths: string) => string>} */
  reasons: {
    secret: () => 'It holds a credential. Only mcp-memory purge erases its copies too.',
    doubled: () => 'The file has this key more than once, and only the newest is recalled.',
    hidden: () => 'A shared fact hides a private entry with the same key.',
    gone: (paths) => `The project does not have ${paths}.`,
    changed: () => 'The file from which it was imported no longer says this.',
    expired: () => 'Its day has passed.',
    similar: () => 'The second came later, and may repeat or outdate the first.',
    'evicted-next': () => 'It is in use, and the vault is nearly full.',
    conflict: () => 'Two machines changed one key, and both texts were kept.',
    branch: () => 'It was written on a branch that is gone, and is not known to have been merged.',
    handoff: () => 'Its branch is gone, or it is 30 days old.',
    pattern: () => 'One of its patterns cannot be read, and so holds nothing.',
    overridden: () => 'Its last five holds or reminders were all passed over. Narrow or clear its patterns.',
    unused: () => 'It has not been opened or offered for 90 days.',
  },

  addRule: 'Add a rule',
  rulesHelp: 'in every session’s and subagent’s block',
  rulesOver: 'They do not all fit, so the longest show only in short. Merge or shorten some.',
  otherPatterns: 'Other entries with patterns',
  tryCommand: 'Try a command, or the path of a file to edit',
  asWindows: 'PowerShell or cmd',
  wouldRun: 'No pattern speaks, so this would run.',
  /** @type {(key: string) => string} */
  wouldHold: (key) => `“${key}” would hold this once:`,
  /** @type {(key: string) => string} */
  wouldOwe: (key) => `“${key}” would then remind the agent of a step:`,
  noRules: 'A rule is a correction that you make once, such as “use pnpm, never npm”. Tell it to your agent, add it here, '
    + 'or ask your agent to run mcp-memory learn.',
  shownInShort: 'The rules do not all fit, so the model sees this one only in short.',
  /** @type {(parts: import('./rules.js').Parts) => string} */
  meaning({ on = [], with: texts, without, before, then }) {
    const doing = either(on, { run: 'runs ', edit: 'edits ' })
    if (then) return `After the agent ${doing}, it is reminded to ${either(then, { run: 'run ', edit: 'update ' })}.`
    return `The agent is stopped once when it ${doing}${texts ? ` with ${either(texts, {})}` : ''}`
      + `${without ? ` without ${either(without, {})}` : ''}`
      + `${before ? `, unless it has first ${either(before, { run: 'run ', edit: 'updated ' })}` : ''}.`
  },
  /** @type {(spoke: number, followed: number) => string} */
  spoke: (spoke, followed) => (spoke > 0 ? `It has spoken ${times(spoke)}, and was followed ${times(followed)}.` : 'It has not spoken yet.'),
  /** @type {(sessions: number, spoke: number, asked?: number) => string} */
  replayed: (sessions, spoke, asked) => `In past sessions (${number(sessions)}), it would have spoken ${times(spoke)}.`
    + (asked === undefined ? '' : ` You had to ask ${times(asked)}.`),
  merge: 'Merge',
  /** @type {(key: string) => string} */
  chooseOther: (key) => `Now press Merge on the rule to merge “${key}” with.`,
  /** @type {(keys: string) => string} */
  mergeHelp: (keys) => `This takes the place of ${keys}. It has their patterns, and their keys still lead to it. ` +
    'It has no summary, and expires only if both do.',
  mergeAgain: 'Merge again, with my text',
  holdsOff: 'The setting holdActions is off, so nothing is held.',

  /** @type {(n: number) => string} */
  lastDays: (n) => `The last ${n} days`,
  counts: {
    sessions: 'sessions',
    offered: 'entries offered',
    opened: 'entries opened',
    held: 'calls held',
    heeded: 'held calls not repeated',
    reminded: 'reminders of a step',
    done: 'steps then done',
    characters: 'characters added',
  },
  /** @type {(n: number) => string} */
  perDay: (n) => `${number(n)} a day`,
  nothingYet: 'Nothing was offered, opened or held.',
  didMost: 'Did most:',
  thisTask: 'This project',
  /** @type {Record<string, string>} */
  modes: {
    on: 'Memory is on: a model can read and save.',
    'read-only': 'Memory is read-only here: a model can read, and cannot save.',
    off: 'Memory is off here: a model gets nothing. To turn it on, run mcp-memory mode on in the project.',
  },
  reads: 'It also reads:',
  readsNone: 'It reads no other project.',
  sync: 'Sync',
  syncOff: 'Sync is off. To have this memory on your other machines, run mcp-memory sync --to PLACE.',
  /** @type {(place: string) => string} */
  syncedWith: (place) => `It goes through ${place}.`,
  /** @type {(time: string) => string} */
  lastSync: (time) => `The last sync was on ${time}.`,
  neverSynced: 'No sync has worked yet.',
  syncFailed: 'The latest attempt failed.',
  syncLeftOut: 'The last sync left something out.',
  staysHome: 'This project is excluded, and stays on this machine.',
  joinsNone: 'This project travels, but joins no other. mcp-memory sync --status says how to link it.',

  notesHelp: 'The notes show in every project.',
  noNotes: {
    memory: 'Facts about your machine belong here, such as “Docker needs sudo”.',
    user: 'Your preferences belong here, such as “answer briefly”.',
  },
  memory: 'environment and conventions',
  user: 'who you are and what you prefer',
  /** @type {(used: string, limit: string) => string} */
  usage: (used, limit) => `${used} of ${limit} characters`,

  onlyKey: 'Only this key or a part of it, to restore an old text',
  noChanges: 'Each change that you or an agent make will show here, with a way to undo it.',
  noHistory: 'No such change is on record.',
  undone: 'undone',
  restore: 'Restore the old text',
  title: 'Title',
  /** @type {(id: string) => string} */
  session: (id) => `session ${id}`,
  /** @type {(name: string) => string} */
  token: (name) => `token ${name}`,
  purged: 'A text was erased here for good, with the entries and changes that held it. That cannot be undone.',
  /** @type {Record<string, string>} */
  clients: {},
  /** @type {Record<string, string>} */
  actions: {},

  /** @type {(n: number) => string} */
  blockHelp: (n) => `This text of ${number(n)} characters goes to the model in this project. `
    + 'A host with a cap may get less.',
  shrunk: 'The whole is too long for one message, so it is cut: the notes too, where it says so.',
  allShown: 'Every entry is there in full.',
  /** @type {Record<string, (n: number) => string>} */
  lacks: {
    off: (n) => `Left out, because injectPrompt is off: ${number(n)}`,
    size: (n) => `Cut or left out, because the whole is too long: ${number(n)}`,
    rule: (n) => `Rules that are only in short or by key, past ruleCharLimit, or that repeat another: ${number(n)}`,
    handoff: (n) => `Hand-offs in part: this branch’s up to 1,500 characters, and others’ first line or key: ${number(n)}`,
    cut: (n) => `Cut short by injectMaxEntryChars or injectMaxChars: ${number(n)}`,
    expired: (n) => `Left out as expired: ${number(n)}`,
    listed: (n) => `Named only by key or in short, past injectLimit or injectMaxChars: ${number(n)}`,
    unlisted: (n) => `Left out, past injectKeyChars, and found by search: ${number(n)}`,
  },

  unchanged: 'Nothing was changed.',
  checkFirst: 'Check what is stored before you try again.',
  /** @type {Record<string, (facts: import('./problem.js').Facts) => string>} */
  problems: {
    '': () => 'That has failed.',
    offline: () => 'The server does not answer. Run mcp-memory ui again, and open its new address.',
    conflict: () => 'It has changed in the meantime.',
    replaced: ({ entry }) => `“${entry?.key}” has replaced this entry in the meantime.`,
    taken: ({ entry }) => `There is an entry “${entry?.key}” already.`,
    overBudget: ({ excess }) => `The notes would pass their budget by ${number(excess ?? 0)} characters. `
      + 'Close this form to free room: your draft is kept.',
    secret: sentence,
    invisible: sentence,
    empty: sentence,
    'too long': sentence,
    malformed: sentence,
    shared: sentence,
    full: sentence,
    noUser: sentence,
    notOnRecord: () => 'That change is undone already, or no longer on record.',
    damaged: () => 'A file cannot be read. Mend it in an editor.',
    busy: () => 'Another program is holding the lock. Try again.',
    unconfirmed: () => 'The change could not be confirmed as safely stored.',
  },
}
