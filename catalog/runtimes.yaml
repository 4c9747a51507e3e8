# yaml-language-server: $schema=../schemas/catalog.schema.json
ecosystems:
  pypi: { runtime: python, installer: uv }
  npm: { runtime: node }

tools:
  python:
    summary: The interpreter for PyPI tools
    from: conda
    package: python
    range: "3.13.*"
    commands: [python]
    probe: [-I, -c, "import ssl, sqlite3, sys; print(sys.version)"]

  uv:
    summary: Resolves PyPI tools
    from: conda
    package: uv
    range: ">=0.9,<1.0a0"
    commands: [uv]
    probe: [--version]

  node:
    summary: The runtime for npm tools, with npm
    from: conda
    package: nodejs
    range: "24.*"
    commands: [node]
    probe: [--version]
