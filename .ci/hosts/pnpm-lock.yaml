lockfileVersion: '9.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

importers:

  .:
    dependencies:
      '@anthropic-ai/claude-code':
        specifier: 2.1.358
        version: 2.1.358
      '@github/copilot':
        specifier: 1.0.102
        version: 1.0.102
      '@google/gemini-cli':
        specifier: 0.72.0
        version: 0.72.0
      '@openai/codex':
        specifier: 0.177.3
        version: 0.177.3
      opencode-ai:
        specifier: 1.19.5
        version: 1.19.5

packages:

  '@anthropic-ai/claude-code-darwin-arm64@2.1.358':
    resolution: {integrity: sha512-ygAGn2BPSlrr3kACiuPG5P3keIb4MEJaUFVWIdquH2Y+3cTrIwWKCowp1HqBfQi3UUS+q0YCMK0v3LqucM0Q2A==}
    cpu: [arm64]
    os: [darwin]

  '@anthropic-ai/claude-code-darwin-x64@2.1.358':
    resolution: {integrity: sha512-4+KFh39Rxp5rUTftGUZS4abMb0rtfyhvRVd/6NWoktIBsE+lmfMMVMmGipq1NKS+oUIRRyvpqfkBM54PYA9quw==}
    cpu: [x64]
    os: [darwin]

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.358':
    resolution: {integrity: sha512-5Pep2fW9+VIUCm02ZZGPMealGtbLFRvCQQFboxEml0q3SxGb4UXFzBtRb5LKW27aqBVRjmW40K/06P6ADmOGdA==}
    cpu: [arm64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-arm64@2.1.358':
    resolution: {integrity: sha512-Ygp6cwBQruDgABJMGuNqU9vzBke06TY2XnS6TWr+7LgQfiKSBwqrrTFmKCICdVQRZIw1+Z8OToxAMqvUq+caEg==}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.358':
    resolution: {integrity: sha512-4tCEWyxuCRkLzTjMtkGpLcbHZPBKBbZ0Wv/EgXGQEln1CGYOmo1Vv6lJ50dzXUAMryX0qF7YQp/BMDDna7eqxA==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  '@anthropic-ai/claude-code-linux-x64@2.1.358':
    resolution: {integrity: sha512-hJzq7K+oWwLZAe6VlpCAvk2WE3ZQKybzSveBE3a+9VD5ICQHkoc+J5wu1aiabJuTafMImHES9i9CQYI6LfF1KA==}
    cpu: [x64]
    os: [linux]
    libc: [glibc]

  '@anthropic-ai/claude-code-win32-arm64@2.1.358':
    resolution: {integrity: sha512-+49l2YkBogKLJ8BRJD4VqlEIyvonG7vhBbvnN4OM09Pjd8XiIo3/aPL+nqFIJG4TW9Y18brgp6+AH8H4NNX0IQ==}
    cpu: [arm64]
    os: [win32]

  '@anthropic-ai/claude-code-win32-x64@2.1.358':
    resolution: {integrity: sha512-b9yS5gEnQTGbNsu3FIhbqlgQ9g7Yplc9VCZWuOHR2Y4Wc996iZ/u8+3BE8W2IkPGn0+iqnaX/7gQ+NZbL3OHGA==}
    cpu: [x64]
    os: [win32]

  '@anthropic-ai/claude-code@2.1.358':
    resolution: {integrity: sha512-vOhjx8df1dHH0dG1bIX7ww+xQaYmbZYbAgwHYNZzLPq78/iDfGthO9tBUbtu2sSuLacgtzAUTRrjlXWq/KfX6A==}
    engines: {node: '>=18.0.0'}
    hasBin: true

  '@github/copilot-darwin-arm64@1.0.102':
    resolution: {integrity: sha512-M4Jwxvw9CzxQUVoAz4UFbwFw9SpjUXbMzD481ifFJ+o/GXYJy5+sYxWRSfGhPA9e/w4DlWxdpkSQFnagl/AYbA==}
    cpu: [arm64]
    os: [darwin]
    hasBin: true

  '@github/copilot-darwin-x64@1.0.102':
    resolution: {integrity: sha512-n4jBdS+QxrXWiQ9v9tUBZUcJ0hlWVG75Qs3Gzo25BRzlWQSSd5eCNrfOVf4Cr95mAK/L54dne+8rSwASNRG7qA==}
    cpu: [x64]
    os: [darwin]
    hasBin: true

  '@github/copilot-linux-arm64@1.0.102':
    resolution: {integrity: sha512-5rO0B2/AduCekrE+aUzipySKZxZY2b/tVRZ8Suy8ymPFNC0Q7HQiQ8DZhxj+3RhHR8rU2Z8KOJVAbtMlROX6+A==}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]
    hasBin: true

  '@github/copilot-linux-x64@1.0.102':
    resolution: {integrity: sha512-eGHPbsP0p2QgfVZCjtbGBFZPBOJQ0DN7xIbBRAo7oG8b1zfLirQIdfI4h8Iy68Dv2cKJGJZg2/EO7W7KpIMJOw==}
    cpu: [x64]
    os: [linux]
    libc: [glibc]
    hasBin: true

  '@github/copilot-linuxmusl-arm64@1.0.102':
    resolution: {integrity: sha512-PyuqTcgTKd4XrtSRKAQgfIK41cVzHArSNM8f8XS39dQc75aUsKG+MPd5rLwmqqhtbWVFgI+PSS/X18/Qo4EDTg==}
    cpu: [arm64]
    os: [linux]
    libc: [musl]
    hasBin: true

  '@github/copilot-linuxmusl-x64@1.0.102':
    resolution: {integrity: sha512-laj1/lFWwkX7P1jAVm2DNNxRljLkhfKI4XDONIA5njiU+PPvWVH38gIvYU+lNTgJ0QT7CSV6Jj2fuqPx0Go+5Q==}
    cpu: [x64]
    os: [linux]
    libc: [musl]
    hasBin: true

  '@github/copilot-win32-arm64@1.0.102':
    resolution: {integrity: sha512-QhbEEfrAri+TA/S+xpUbOpWrzxfmQj5Ncgn6YF6SoI9zLdF57yt6Bd9sVAxWfsmmI0F2wmlQOHQ+s+7EjXQWgQ==}
    cpu: [arm64]
    os: [win32]
    hasBin: true

  '@github/copilot-win32-x64@1.0.102':
    resolution: {integrity: sha512-ShdlICQu/Ei0mRX5J/ioaWUm7Kt6TpUvyQFuhFhS+Vb/7VVDi4/6pJAjcETeUJCHe9lkhF25swzcZXsun/i9Hg==}
    cpu: [x64]
    os: [win32]
    hasBin: true

  '@github/copilot@1.0.102':
    resolution: {integrity: sha512-mv6cTWMhMILxg5ZDgqJ6UsnpPuySCPWOPbZVaO8lL0dpmjY3VD9ZhJr6DFcG7fhUXZv6OmvLdcRCa5MJ6hBI+Q==}
    hasBin: true

  '@github/keytar@7.10.6':
    resolution: {integrity: sha512-mRW6cUsSG+nj4jp5gp8e91zPySaT73r+2JM6VyMZfrEgksjPmjSMr+tPGNOK3HUHV+GUU9B1LAiiYy/wmAnIxA==}

  '@google/gemini-cli@0.72.0':
    resolution: {integrity: sha512-xPmxRGr5Aur4/Kru8qdLNYxpXgc68UcHeQiu4Kt96HqH+5SMU32ND66tZCtgTkYeCC2uKrGP6MzIepOk/yl5ww==}
    engines: {node: '>=20'}
    hasBin: true

  '@lydell/node-pty-darwin-arm64@1.1.0':
    resolution: {integrity: sha512-7kFD+owAA61qmhJCtoMbqj3Uvff3YHDiU+4on5F2vQdcMI3MuwGi7dM6MkFG/yuzpw8LF2xULpL71tOPUfxs0w==}
    cpu: [arm64]
    os: [darwin]

  '@lydell/node-pty-darwin-x64@1.1.0':
    resolution: {integrity: sha512-XZdvqj5FjAMjH8bdp0YfaZjur5DrCIDD1VYiE9EkkYVMDQqRUPHYV3U8BVEQVT9hYfjmpr7dNaELF2KyISWSNA==}
    cpu: [x64]
    os: [darwin]

  '@lydell/node-pty-linux-arm64@1.1.0':
    resolution: {integrity: sha512-yyDBmalCfHpLiQMT2zyLcqL2Fay4Xy7rIs8GH4dqKLnEviMvPGOK7LADVkKAsbsyXBSISL3Lt1m1MtxhPH6ckg==}
    cpu: [arm64]
    os: [linux]

  '@lydell/node-pty-linux-x64@1.1.0':
    resolution: {integrity: sha512-NcNqRTD14QT+vXcEuqSSvmWY+0+WUBn2uRE8EN0zKtDpIEr9d+YiFj16Uqds6QfcLCHfZmC+Ls7YzwTaqDnanA==}
    cpu: [x64]
    os: [linux]

  '@lydell/node-pty-win32-arm64@1.1.0':
    resolution: {integrity: sha512-JOMbCou+0fA7d/m97faIIfIU0jOv8sn2OR7tI45u3AmldKoKoLP8zHY6SAvDDnI3fccO1R2HeR1doVjpS7HM0w==}
    cpu: [arm64]
    os: [win32]

  '@lydell/node-pty-win32-x64@1.1.0':
    resolution: {integrity: sha512-3N56BZ+WDFnUMYRtsrr7Ky2mhWGl9xXcyqR6cexfuCqcz9RNWL+KoXRv/nZylY5dYaXkft4JaR1uVu+roiZDAw==}
    cpu: [x64]
    os: [win32]

  '@lydell/node-pty@1.1.0':
    resolution: {integrity: sha512-VDD8LtlMTOrPKWMXUAcB9+LTktzuunqrMwkYR1DMRBkS6LQrCt+0/Ws1o2rMml/n3guePpS7cxhHF7Nm5K4iMw==}

  '@openai/codex@0.177.3':
    resolution: {integrity: sha512-BsV11FZ+jcJCSurNPJjNBellFaer9zdc9V4U5JWDnxWuwxIyk7BiC3oVY8GSk4qF0Byewn3qf55TEDUqb98LPw==}
    engines: {node: '>=16'}
    hasBin: true

  '@openai/codex@0.177.3-darwin-arm64':
    resolution: {integrity: sha512-/4rFPacshtHKmpRinmg62hWbwsz0B6Wyg9obRGdqMxrRzMMIGIgaqudqZ7mJQY2GbOa7dG251WDX8Lwq1zGEow==}
    engines: {node: '>=16'}
    cpu: [arm64]
    os: [darwin]

  '@openai/codex@0.177.3-darwin-x64':
    resolution: {integrity: sha512-ofzyeHvPpOqMtcl0W1pz3SqaC4mPsHNUe+w5agMqPE+ru1exL+w3JWpvoyxUCo5X/koE7LwvvWW0zbJPtVSR+A==}
    engines: {node: '>=16'}
    cpu: [x64]
    os: [darwin]

  '@openai/codex@0.177.3-linux-arm64':
    resolution: {integrity: sha512-UKpOueFYuSQzb9g004tLHgrGbTTBSQ9NVU5AOLxI+urQkaXayKKrEUj5SJtnmdmm8ADSboSICNIT3EUplwoXPA==}
    engines: {node: '>=16'}
    cpu: [arm64]
    os: [linux]

  '@openai/codex@0.177.3-linux-x64':
    resolution: {integrity: sha512-l6avzBA53njl5CfebGNa2PN/sYb7QrNMgb598P9SRgpGmemNGVrt3IeW8Ov4ZCsZdMzkoZvl897mBzR+RjzRmg==}
    engines: {node: '>=16'}
    cpu: [x64]
    os: [linux]

  '@openai/codex@0.177.3-win32-arm64':
    resolution: {integrity: sha512-/0eb/Kjv35phOb7KxIETUL2rSA5loqpFgf232ZvYEcsa2z5uhT0A7UiuKmfmJyFrOMDqErzPgBCPT/u8yw4GJw==}
    engines: {node: '>=16'}
    cpu: [arm64]
    os: [win32]

  '@openai/codex@0.177.3-win32-x64':
    resolution: {integrity: sha512-g/Z110M+NO7JN0xbQlGmR5WnTWIDSmzReURfSeJ6T7SW96DLQfvYF4GWL8Bh6asHrnAIlUYHugz44W9AFswIfg==}
    engines: {node: '>=16'}
    cpu: [x64]
    os: [win32]

  detect-libc@2.1.2:
    resolution: {integrity: sha512-Btj2BOOO83o3WyH59e8MgXsxEQVcarkUOpEYrubB0urwnN10yQ364rsiByU11nZlqWYZm05i/of7io4mzihBtQ==}
    engines: {node: '>=8'}

  nan@2.30.0:
    resolution: {integrity: sha512-P5mokDkSvCGBz6mZDD/2l+w9QoICRXdCyZ9ONGmTePr40oihJg3Kpn0YU3twKd6PJnwSlLBWNQeOT6yWEV2c4A==}

  node-addon-api@8.9.2:
    resolution: {integrity: sha512-VijLXbi3UACN69I0JVXJsX4tjACjNoQDgv2gTF6sx2wWEi8tkSg2eX8p5gSIFi8z2+DL3oHmY6OyKce38SDolg==}
    engines: {node: ^18 || ^20 || >= 21}

  node-pty@1.0.0:
    resolution: {integrity: sha512-wtBMWWS7dFZm/VgqElrTvtfMq4GzJ6+edFI0Y0zyzygUSZMgZdraDUMUhCIvkjhJjme15qWmbyJbtAx4ot4uZA==}

  opencode-ai@1.19.5:
    resolution: {integrity: sha512-tEqMvQahfhdDj8vceYpXtoIrvjPXm5XRfetWnPN5YISueU7adNx9JcUA3zZ+2GKuDVgDpGdQe1ZLtCZDjqodvA==}
    cpu: [arm64, x64]
    os: [darwin, linux, win32]
    hasBin: true

  opencode-linux-arm64@1.19.5:
    resolution: {integrity: sha512-u2HFRI6v1nNMVKiV34An8XrGBxJeZ+RCg2tYu3SqlGODKqKsr5RoEbaX1tnsfGb+rETh9AJVX9kS8dSZXPufsA==}
    cpu: [arm64]
    os: [linux]

  opencode-linux-x64-baseline@1.19.5:
    resolution: {integrity: sha512-9kA+st3XXtCXMPx5f3Ld1u19uoHTO2u2Btt8a2cqhJ4GIqVbD1mXLevj3LHFEmtuQoFGk+UstGnl38sCqXj5sQ==}
    cpu: [x64]
    os: [linux]

  opencode-linux-x64-musl@1.19.5:
    resolution: {integrity: sha512-y6nUbH3ViajN37KaVVy0/KnWv/i48Bx5QPv9Ul9ONJya1ossV7CHVb+ZNFc61M5GqlVtjCvZV7T0eBMqhJG7mg==}
    cpu: [x64]
    os: [linux]
    libc: [musl]

  opencode-linux-x64@1.19.5:
    resolution: {integrity: sha512-i1qh7VooLGML9xX6ud93y0JA8j/1aPeDYRKjsmYXrJX1TjIWHgBBMkEbEJPZthpWbsJg//XfBgR6Kb7+NPaJiQ==}
    cpu: [x64]
    os: [linux]

snapshots:

  '@anthropic-ai/claude-code-darwin-arm64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-darwin-x64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64-musl@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-linux-arm64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-linux-x64-musl@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-linux-x64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-win32-arm64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code-win32-x64@2.1.358':
    optional: true

  '@anthropic-ai/claude-code@2.1.358':
    optionalDependencies:
      '@anthropic-ai/claude-code-darwin-arm64': 2.1.358
      '@anthropic-ai/claude-code-darwin-x64': 2.1.358
      '@anthropic-ai/claude-code-linux-arm64': 2.1.358
      '@anthropic-ai/claude-code-linux-arm64-musl': 2.1.358
      '@anthropic-ai/claude-code-linux-x64': 2.1.358
      '@anthropic-ai/claude-code-linux-x64-musl': 2.1.358
      '@anthropic-ai/claude-code-win32-arm64': 2.1.358
      '@anthropic-ai/claude-code-win32-x64': 2.1.358

  '@github/copilot-darwin-arm64@1.0.102':
    optional: true

  '@github/copilot-darwin-x64@1.0.102':
    optional: true

  '@github/copilot-linux-arm64@1.0.102':
    optional: true

  '@github/copilot-linux-x64@1.0.102':
    optional: true

  '@github/copilot-linuxmusl-arm64@1.0.102':
    optional: true

  '@github/copilot-linuxmusl-x64@1.0.102':
    optional: true

  '@github/copilot-win32-arm64@1.0.102':
    optional: true

  '@github/copilot-win32-x64@1.0.102':
    optional: true

  '@github/copilot@1.0.102':
    dependencies:
      detect-libc: 2.1.2
    optionalDependencies:
      '@github/copilot-darwin-arm64': 1.0.102
      '@github/copilot-darwin-x64': 1.0.102
      '@github/copilot-linux-arm64': 1.0.102
      '@github/copilot-linux-x64': 1.0.102
      '@github/copilot-linuxmusl-arm64': 1.0.102
      '@github/copilot-linuxmusl-x64': 1.0.102
      '@github/copilot-win32-arm64': 1.0.102
      '@github/copilot-win32-x64': 1.0.102

  '@github/keytar@7.10.6':
    dependencies:
      node-addon-api: 8.9.2
    optional: true

  '@google/gemini-cli@0.72.0':
    optionalDependencies:
      '@github/keytar': 7.10.6
      '@lydell/node-pty': 1.1.0
      '@lydell/node-pty-darwin-arm64': 1.1.0
      '@lydell/node-pty-darwin-x64': 1.1.0
      '@lydell/node-pty-linux-x64': 1.1.0
      '@lydell/node-pty-win32-arm64': 1.1.0
      '@lydell/node-pty-win32-x64': 1.1.0
      node-pty: 1.0.0

  '@lydell/node-pty-darwin-arm64@1.1.0':
    optional: true

  '@lydell/node-pty-darwin-x64@1.1.0':
    optional: true

  '@lydell/node-pty-linux-arm64@1.1.0':
    optional: true

  '@lydell/node-pty-linux-x64@1.1.0':
    optional: true

  '@lydell/node-pty-win32-arm64@1.1.0':
    optional: true

  '@lydell/node-pty-win32-x64@1.1.0':
    optional: true

  '@lydell/node-pty@1.1.0':
    optionalDependencies:
      '@lydell/node-pty-darwin-arm64': 1.1.0
      '@lydell/node-pty-darwin-x64': 1.1.0
      '@lydell/node-pty-linux-arm64': 1.1.0
      '@lydell/node-pty-linux-x64': 1.1.0
      '@lydell/node-pty-win32-arm64': 1.1.0
      '@lydell/node-pty-win32-x64': 1.1.0
    optional: true

  '@openai/codex@0.177.3':
    optionalDependencies:
      '@openai/codex-darwin-arm64': '@openai/codex@0.177.3-darwin-arm64'
      '@openai/codex-darwin-x64': '@openai/codex@0.177.3-darwin-x64'
      '@openai/codex-linux-arm64': '@openai/codex@0.177.3-linux-arm64'
      '@openai/codex-linux-x64': '@openai/codex@0.177.3-linux-x64'
      '@openai/codex-win32-arm64': '@openai/codex@0.177.3-win32-arm64'
      '@openai/codex-win32-x64': '@openai/codex@0.177.3-win32-x64'

  '@openai/codex@0.177.3-darwin-arm64':
    optional: true

  '@openai/codex@0.177.3-darwin-x64':
    optional: true

  '@openai/codex@0.177.3-linux-arm64':
    optional: true

  '@openai/codex@0.177.3-linux-x64':
    optional: true

  '@openai/codex@0.177.3-win32-arm64':
    optional: true

  '@openai/codex@0.177.3-win32-x64':
    optional: true

  detect-libc@2.1.2: {}

  nan@2.30.0:
    optional: true

  node-addon-api@8.9.2:
    optional: true

  node-pty@1.0.0:
    dependencies:
      nan: 2.30.0
    optional: true

  opencode-ai@1.19.5:
    optionalDependencies:
      opencode-linux-arm64: 1.19.5
      opencode-linux-x64: 1.19.5
      opencode-linux-x64-baseline: 1.19.5
      opencode-linux-x64-musl: 1.19.5

  opencode-linux-arm64@1.19.5:
    optional: true

  opencode-linux-x64-baseline@1.19.5:
    optional: true

  opencode-linux-x64-musl@1.19.5:
    optional: true

  opencode-linux-x64@1.19.5:
    optional: true
