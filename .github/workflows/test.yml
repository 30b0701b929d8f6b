name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  # Everything: the real corpora, the large libraries and Chromium.
  strict:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      WORDBITS_DATA: /home/runner/corpora
    steps:
      - uses: actions/checkout@v4
        with: { fetch-depth: 0 } # the tests run the chapters of earlier releases too
      - uses: actions/setup-python@v5
        with: { python-version: "3.11", cache: pip }
      - uses: actions/cache@v4
        with:
          path: |
            ~/corpora
            ~/.cache/huggingface
            ~/.cache/wordbits
          key: data-${{ hashFiles('src/wordbits/datasets/*.py', 'requirements-models.txt') }}
      - run: python run.py setup
      - name: Install PyTorch without CUDA
        run: .venv/bin/pip install "$(grep '^torch==' requirements-models.txt)" --index-url https://download.pytorch.org/whl/cpu
      - run: .ci/run

  # What a reader has: plain Python, with no corpora and no large libraries.
  plain:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.13" }
          - { os: macos-latest, python: "3.12" }
          - { os: windows-latest, python: "3.11" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "${{ matrix.python }}", cache: pip }
      - run: python run.py test
