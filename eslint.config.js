import js from '@eslint/js'
import globals from 'globals'

export default [
  js.configs.recommended,
  { files: ['dsh/*.js', 'internal/hosts/host/*.js', 'internal/dev/release/assets/*.cjs'], languageOptions: { globals: globals.node } },
  { files: ['dsh/client.js', 'internal/front/web/static/*.js'], languageOptions: { globals: globals.browser } },
]
