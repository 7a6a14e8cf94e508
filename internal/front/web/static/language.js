// The reader's language and theme, which the server keeps from one start to the next.

import { english } from './en.js'
import { chinese } from './zh.js'

/** @type {{look?: {language?: string, theme?: string}, utcOffset?: number}} */
const server = await fetch('api/look', { method: 'POST', body: '{}' })
  .then((response) => response.json())
  .catch(() => ({}))

export const look = server.look ?? {}

/** The root of a host's page that shows this one in a frame. Its language and theme then count. */
export const hostsRoot = window.frameElement?.ownerDocument.documentElement

export const currentLanguage = () => ((hostsRoot?.lang || look.language || navigator.language).startsWith('zh') ? 'zh' : 'en')
export const language = currentLanguage()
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

/** @param {string} day such as 2027-01-31 */
export const formatIsoDay = (day) => formatDay(Date.parse(`${day}T12:00`))

/**
 * Returns the day of an expiry where the server is, since the server takes a typed day to be its own.
 * @param {number} [time]
 */
export function isoExpiry(time) {
  if (!time) return ''
  // A day's last millisecond steps back two hours, as summer time may make that day's offset differ from today's.
  const margin = time % 1000 === 999 ? 2 * 3_600_000 : 0
  return new Date(time - margin + (server.utcOffset ?? 0) * 1000).toJSON()?.slice(0, 10) ?? ''
}
