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
      - uses: actions/checkout@v7
        with: { fetch-depth: 0 } # the tests run the chapters of earlier releases too
      - uses: actions/setup-python@v7
        with: { python-version: "3.11" }
      - uses: actions/cache@v6
        with:
          path: |
            ~/corpora
            ~/.cache/huggingface
            ~/.cache/wordbits
          key: data-${{ hashFiles('src/wordbits/datasets/*.py', 'src/wordbits/pretrained.py', 'requirements-models.txt') }}
      - run: python run.py setup
      - name: Install PyTorch without CUDA
        run: .venv/bin/pip install "$(grep -o '^torch==[^ ]*' requirements-models.txt)" --index-url https://download.pytorch.org/whl/cpu
      - run: .ci/run

  # What a reader has: plain Python, with no corpora and no large libraries.
  plain:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.14" }
          - { os: macos-latest, python: "3.13" }
          - { os: macos-15-intel, python: "3.12" }
          - { os: windows-latest, python: "3.11" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: { python-version: "${{ matrix.python }}" }
      - run: python run.py book
      - run: python run.py test

  # The teaching guide's Colab step, on Colab's versions of Python and the libraries.
  colab:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      WORDBITS_DATA: /home/runner/corpora
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: { python-version: "3.13" }
      - run: python run.py fetch
      - run: python tests/machines/colab.py
