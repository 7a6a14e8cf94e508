// The reader's language and theme, which the server keeps from one start to the next.

import { english } from './en.js'
import { chinese } from './zh.js'

/** @type {{language?: string, theme?: string}} */
export const look = await fetch('api/look', { method: 'POST', body: '{}' })
  .then(async (response) => (await response.json()).look)
  .catch(() => ({}))

export const language = (look.language ?? navigator.language).startsWith('zh') ? 'zh' : 'en'
export const t = language === 'zh' ? chinese : english

const timeFormat = new Intl.DateTimeFormat(language, { dateStyle: 'medium', timeStyle: 'short' })
const dayFormat = new Intl.DateTimeFormat(language, { dateStyle: 'medium' })

/**
 * A file that was made by hand may have no time, which reads as one in 1970.
 * @param {Intl.DateTimeFormat} format
 * @param {number | string} [time]
 */
function formatted(format, time) {
  const date = new Date(time ?? 0)
  return date.getUTCFullYear() > 1970 ? format.format(date) : ''
}

/** @param {number | string} [time] */
export const formatTime = (time) => formatted(timeFormat, time)
/** @param {number} [time] */
export const formatDay = (time) => formatted(dayFormat, time)
/** @param {number} n */
export const formatNumber = (n) => n.toLocaleString(language)
