import js from '@eslint/js'
import globals from 'globals'

export default [
  js.configs.recommended,
  { files: ['dsh/*.js', 'internal/host/*.js'], languageOptions: { globals: globals.node } },
  { files: ['internal/web/static/*.js'], languageOptions: { globals: globals.browser } },
]
