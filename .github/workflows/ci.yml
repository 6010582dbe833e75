name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      PYTHON: python
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt

      # The browser test looks for `chromium` on PATH. Only the Linux runner has it by that name.
      - name: Prepare Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes bubblewrap
          # Ubuntu 24.04 otherwise denies bubblewrap its namespaces.
          sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
      - name: Prepare macOS
        if: runner.os == 'macOS'
        run: |
          mkdir "$RUNNER_TEMP/bin"
          cat > "$RUNNER_TEMP/bin/chromium" <<'END'
          #!/bin/sh
          exec "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" "$@"
          END
          chmod +x "$RUNNER_TEMP/bin/chromium"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - name: Prepare Windows
        if: runner.os == 'Windows'
        run: |
          choco install make --yes --no-progress
          chrome='C:\Program Files\Google\Chrome\Application'
          cp "$chrome/chrome.exe" "$chrome/chromium.exe"
          echo "$chrome" >> "$GITHUB_PATH"

      - run: make test
      - run: make lint
        if: runner.os == 'Linux'
      - run: make site
        if: runner.os == 'Linux'
