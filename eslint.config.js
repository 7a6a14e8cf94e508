import js from '@eslint/js'
import globals from 'globals'

export default [
  js.configs.recommended,
  { files: ['dsh/*.js', 'internal/host/*.js', 'internal/release/assets/*.cjs'], languageOptions: { globals: globals.node } },
  { files: ['internal/web/static/*.js'], languageOptions: { globals: globals.browser } },
]
