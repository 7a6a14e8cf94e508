// Our web page, behind a route of DSH's. Its address and its secret never reach the browser.

import { spawn } from 'node:child_process'
import { request as forward } from 'node:http'
import { homedir } from 'node:os'
import { createInterface } from 'node:readline'
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js'
import { passedOn } from './server.js'

export class Page {
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #process
  /** @type {Promise<string> | undefined} */
  #address

  /** @param {{command: string, args: string[]}} server is how the server is started, whose settings the page shares */
  constructor({ command, args }) {
    this.command = command
    this.args = ['ui', '--while-stdin', ...args.filter((word) => word !== 'serve')]
  }

  /** @returns {Promise<string>} */
  async #start() {
    const env = { ...getDefaultEnvironment(), ...passedOn() }
    const child = spawn(this.command, this.args, { env, cwd: homedir(), stdio: ['pipe', 'pipe', 'inherit'], windowsHide: true })
    this.#process = child.on('error', () => {}).on('close', () => (this.#address = undefined))
    for await (const line of createInterface(child.stdout)) {
      if (line.startsWith('http://')) return line
    }
    throw new Error('the page has not started')
  }

  /**
   * Passes a request on, and starts the page if it is not running.
   * @param {string} path
   * @param {import('node:http').IncomingMessage} request
   * @param {import('node:http').ServerResponse} response
   */
  async serve(path, request, response) {
    const address = await (this.#address ??= this.#start())
    const passed = forward(address + path, { method: request.method }, (answer) => {
      const policy = String(answer.headers['content-security-policy']).replace("frame-ancestors 'none'", "frame-ancestors 'self'")
      answer.on('error', () => response.destroy())
      answer.pipe(response.writeHead(answer.statusCode ?? 502, { ...answer.headers, 'content-security-policy': policy }))
    })
    request.pipe(passed.on('error', () => response.destroy()))
  }

  close() {
    this.#process?.stdin?.end()
  }
}
