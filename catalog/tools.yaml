# yaml-language-server: $schema=../schemas/catalog.schema.json
tools:
  gh:
    summary: GitHub's own command line
    from: conda
    package: gh
    commands: [gh]
    probe: [--version]
    launch:
      env: { GH_TELEMETRY: "false" }

  ffmpeg:
    summary: Converts and cuts audio
    from: conda
    package: ffmpeg
    commands: [ffmpeg, ffprobe]
    probe: [-version]

  yt-dlp:
    summary: Reads video pages, with its challenge solver and Deno
    from: pypi
    package: yt-dlp
    commands: [yt-dlp]
    probe: [--version]
    extras: [default, deno]

  twitter-cli:
    summary: Reads X with your cookies
    from: pypi
    package: twitter-cli
    commands: [twitter]
    probe: [--version]

  bilibili-cli:
    summary: Reads Bilibili
    from: pypi
    package: bilibili-cli
    commands: [bili]
    probe: [--version]
    build: [qrcode-terminal]

  rdt-cli:
    summary: Reads Reddit with your cookies
    from: pypi
    package: rdt-cli
    commands: [rdt]
    probe: [--version]

  xiaohongshu-cli:
    summary: Reads Xiaohongshu with your cookies
    from: pypi
    package: xiaohongshu-cli
    commands: [xhs]
    probe: [--version]

  linkedin-mcp:
    summary: Reads LinkedIn through a browser of its own
    from: pypi
    package: mcp-server-linkedin
    commands: [mcp-server-linkedin]
    probe: [--help]

  defuddle:
    summary: Turns a web page into Markdown
    from: npm
    package: defuddle
    commands: [defuddle]
    probe: [--version]

  mcporter:
    summary: Calls MCP servers from the command line
    from: npm
    package: mcporter
    commands: [mcporter]
    probe: [--version]

  opencli:
    summary: Reads sites through your desktop Chrome
    from: npm
    package: "@jackwener/opencli"
    commands: [opencli]
    probe: [--version]
