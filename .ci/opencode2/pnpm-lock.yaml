lockfileVersion: '9.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

importers:

  .:
    dependencies:
      '@opencode/cli':
        specifier: 2.2.5
        version: 2.2.5

packages:

  '@opencode/cli-darwin-arm64@2.2.5':
    resolution: {integrity: sha512-UwGb2MIJqLSh4wfrkvqNiAohG1Wf5t96Nx7113QvmtCn5LGimmXYN0Tb1chD0mMRRdPvnUguevKRdwM0txZY1Q==}
    cpu: [arm64]
    os: [darwin]

  '@opencode/cli-darwin-x64-baseline@2.2.5':
    resolution: {integrity: sha512-Gwbf6l2i9hIz8marzoFoi5wy1h+VvfqVoGqV9tDwOaoxnK94DjYH9kzHr6JhkTCamr1+VOOcBZkpx/a1wwPeJw==}
    cpu: [x64]
    os: [darwin]

  '@opencode/cli-darwin-x64@2.2.5':
    resolution: {integrity: sha512-z+wqIBXk5DVwXVdyQJHOwwnnOlFOx0LfAlx3PzubJjE/3a948KPBkJruF5zm6yyglJGzNgR3ji7oD/B/HOMD+w==}
    cpu: [x64]
    os: [darwin]

  '@opencode/cli-linux-arm64-musl@2.2.5':
    resolution: {integrity: sha512-wv9tR5/zSgjTrj3qgmWNVxqp/g1uj6YL0tlaGTzhW0MIvKaJ7WIN5qPLjcde6IjrTcDS5KR9F1iJWTEEFShZIg==}
    cpu: [arm64]
    os: [linux]

  '@opencode/cli-linux-arm64@2.2.5':
    resolution: {integrity: sha512-O4qOy/WRYQmhClMB/5qBaoYfzaDK1+PJRQOfU80ixyj5ruQbCxraH+VW2UyHb6RWOlUv41fec+isd62LvCuwuA==}
    cpu: [arm64]
    os: [linux]

  '@opencode/cli-linux-x64-baseline@2.2.5':
    resolution: {integrity: sha512-oPOT+EMmdz56HnSFPRVwZ0QTVL5defhOacnwzazu0XOuCWUtEKh8icIn323SdCLtqZtzjuU1mt6p2/13V93WWg==}
    cpu: [x64]
    os: [linux]

  '@opencode/cli-linux-x64-musl@2.2.5':
    resolution: {integrity: sha512-Xi4mK6BEAB0E5kIJbtM6pKk+mgtMjbo3grX4eu+NDpfWGp4eMuAvsaXnhYYJvxyie2lSQBI2Ydi7Q3so4yP2ug==}
    cpu: [x64]
    os: [linux]

  '@opencode/cli-linux-x64@2.2.5':
    resolution: {integrity: sha512-BkHAfTqNsg/qphyHNrnH+DGkOxZsGjamNpM5DvwoEvz7ZAPNw8mEbMXGTCDOAH+/+40Eqeie6KNZBZZQwPCjaA==}
    cpu: [x64]
    os: [linux]

  '@opencode/cli-windows-arm64@2.2.5':
    resolution: {integrity: sha512-vBwh07DSL9vAFyS3qEM95XOBOXxsuDiLxfG1HDTQ9UKRPrEOBW1tLJ//aLrKMTYtHPsb90SZi5XErYUTrAlumw==}
    cpu: [arm64]
    os: [win32]

  '@opencode/cli-windows-x64-baseline@2.2.5':
    resolution: {integrity: sha512-MSSHmCs7301UnYROwPZUjx081pbfuavFgvr0A8zFyAyKu2bP+fMxNvzKcWXLNC8cnFF1flQtFZQlvUbS0+QwEA==}
    cpu: [x64]
    os: [win32]

  '@opencode/cli-windows-x64@2.2.5':
    resolution: {integrity: sha512-vIMrmUIvlOgWSXzLkScyHvV2ilcX3YAzbCaZ3RaSH5EgG7XbYu6WeiMMgmE+NIW7QejzAeSXt2yWAJVyaKxp4A==}
    cpu: [x64]
    os: [win32]

  '@opencode/cli@2.2.5':
    resolution: {integrity: sha512-sJAwrwuVa5b+pA3O1UOiSDcC9DgdPVmtkWv6aF6q3+rOiOTCqrE41tkz1kyyE2O8BYPs4eOvBuzkQ6oEm8w5Mw==}
    cpu: [arm64, x64]
    os: [darwin, linux, win32]
    hasBin: true

snapshots:

  '@opencode/cli-darwin-arm64@2.2.5':
    optional: true

  '@opencode/cli-darwin-x64-baseline@2.2.5':
    optional: true

  '@opencode/cli-darwin-x64@2.2.5':
    optional: true

  '@opencode/cli-linux-arm64-musl@2.2.5':
    optional: true

  '@opencode/cli-linux-arm64@2.2.5':
    optional: true

  '@opencode/cli-linux-x64-baseline@2.2.5':
    optional: true

  '@opencode/cli-linux-x64-musl@2.2.5':
    optional: true

  '@opencode/cli-linux-x64@2.2.5':
    optional: true

  '@opencode/cli-windows-arm64@2.2.5':
    optional: true

  '@opencode/cli-windows-x64-baseline@2.2.5':
    optional: true

  '@opencode/cli-windows-x64@2.2.5':
    optional: true

  '@opencode/cli@2.2.5':
    optionalDependencies:
      '@opencode/cli-darwin-arm64': 2.2.5
      '@opencode/cli-darwin-x64': 2.2.5
      '@opencode/cli-darwin-x64-baseline': 2.2.5
      '@opencode/cli-linux-arm64': 2.2.5
      '@opencode/cli-linux-arm64-musl': 2.2.5
      '@opencode/cli-linux-x64': 2.2.5
      '@opencode/cli-linux-x64-baseline': 2.2.5
      '@opencode/cli-linux-x64-musl': 2.2.5
      '@opencode/cli-windows-arm64': 2.2.5
      '@opencode/cli-windows-x64': 2.2.5
      '@opencode/cli-windows-x64-baseline': 2.2.5
