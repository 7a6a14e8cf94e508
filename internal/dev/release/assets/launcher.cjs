#!/usr/bin/env node
// The npm package's command. It starts the program, which comes in a package for this platform.

const { spawn } = require('node:child_process')
const { readFileSync } = require('node:fs')
const { constants } = require('node:os')
const { join } = require('node:path')

/**
 * @param {string} cause
 * @returns {never}
 */
function fail(cause) {
  console.error(`mcp-memory: ${cause}`)
  process.exit(1)
}

/** @returns {string} */
function findProgram() {
  /** @type {{name: string, version: string, optionalDependencies: Record<string, string>}} */
  const { name, version, optionalDependencies } = JSON.parse(readFileSync(join(__dirname, 'package.json'), 'utf8'))
  const platform = `${process.platform}-${process.arch}`
  const wanted = `${name}-${platform}`
  if (!(wanted in optionalDependencies)) {
    const others = Object.keys(optionalDependencies).map((other) => other.slice(name.length + 1))
    fail(`there is no build for ${platform}, only for ${others.join(', ')}; build it from source with Go`)
  }
  try {
    return require.resolve(`${wanted}/mcp-memory${process.platform === 'win32' ? '.exe' : ''}`)
  } catch {
    return fail(`the optional package ${wanted} is missing; install ${name}@${version} again, with --include=optional`)
  }
}

const program = findProgram()
const child = spawn(program, process.argv.slice(2), { stdio: 'inherit' })
child.on('error', (error) => fail(`cannot start ${program}: ${error.message}`))
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code))
// A terminal sends Ctrl+C to the program too, and a second one would cut its clean stop short.
process.on('SIGINT', () => void (process.stdin.isTTY || child.kill('SIGINT')))
process.on('SIGTERM', () => child.kill('SIGTERM'))
