updateNotifier: false
# Its install script puts the platform's binary in place.
onlyBuiltDependencies:
  - '@opencode/cli'
