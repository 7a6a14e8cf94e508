updateNotifier: false
# Their install scripts put the platform's binary in place.
onlyBuiltDependencies:
  - '@anthropic-ai/claude-code'
  - opencode-ai
