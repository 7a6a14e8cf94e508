// What the user reads in DSH, in each of its languages.

/** @typedef {{kind: string, values: string[], text: string}} Line its text is English */
/** @typedef {{key: string, content: string, avoid?: string[]}} Rule */
/** @typedef {{taskId: string, rules: Rule[], review: {kind: string, keys: string[]}[]}} Status */

const english = {
  /** @type {(line: Line) => string} */
  line: ({ text }) => text,
  /** @type {(task: string, rules: number, findings: number) => string} */
  status: (task, rules, findings) => `Project ${task}. Rules: ${rules}. To review: ${findings}.`,
  toReview: 'To review, in the tab Memory or with /memory review:',
  usage: '/memory shows the rules, /memory learn learns from past sessions, and /memory review checks what is stored.',
  learn: 'The agent is learning from this project’s past sessions.',
  review: 'The agent is checking what may be out of date.',
}

/** @type {Record<string, (...values: string[]) => string>} */
const chineseLines = {
  block: (rules, facts, task) => `已载入 ${task} 的 ${rules} 条规则和 ${facts} 条事实`,
  offer: (keys) => `已向智能体提示 ${keys}`,
  hold: (keys) => `拦截了一次调用，以提醒 ${keys}`,
  sentBack: (keys) => `让智能体回去补做了一次：${keys}`,
  unread: (sessions) => `还有 ${sessions} 个会话没有学习过，可以输入 /memory learn`,
  newRule: (key, text) => `新规则 ${key}：${text}`,
  changedRule: (key, text) => `修改了规则 ${key}：${text}`,
  removedRule: (key, text) => `删除了规则 ${key}：${text}`,
  ruleEverywhere: (key, text) => `为所有项目保存了规则 ${key}：${text}`,
  savedEverywhere: (key, text) => `为所有项目保存了 ${key}：${text}`,
  removedEverywhere: (key, text) => `为所有项目删除了 ${key}：${text}`,
  more: (count) => `另有 ${count} 项，见 mcp-memory history`,
  deletion: (sentence) => `另一台机器删除了内容。${sentence}`,
}

/** @type {typeof english} */
const chinese = {
  line: ({ kind, values, text }) => chineseLines[kind]?.(...values) ?? text,
  status: (task, rules, findings) => `项目 ${task}。规则：${rules} 条。待复查：${findings} 项。`,
  toReview: '待复查（可用“记忆”标签页或 /memory review）：',
  usage: '/memory 显示规则，/memory learn 从以往的会话学习，/memory review 复查已存的内容。',
  learn: '智能体正在从本项目以往的会话中学习。',
  review: '智能体正在复查可能过时的内容。',
}

/** @param {string} language */
export const wordsIn = (language) => (language.startsWith('zh') ? chinese : english)
