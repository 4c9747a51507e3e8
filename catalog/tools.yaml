# yaml-language-server: $schema=../schemas/catalog.schema.json
#
# Every tool gets a stored proxy in the usual variables. `launch` adds what one needs besides.
# `access` is all that it may reach under `sandbox: true`.
#
# A tool whose output reach parses has a `range` that ends before its next major version. It is no
# tighter, even below 1.0, because these tools need each fix that follows a change to their site.
# conda puts `3.0rc1` below `3`, so its bounds end in `a0`.
tools:
  gh:
    summary: GitHub's own command line
    from: conda
    package: gh
    range: "<3.0a0"
    commands: [gh]
    probe: [--version]
    access:
      # The last two hold the logs and the artifacts of Actions.
      hosts: [github.com, "*.github.com", "*.githubusercontent.com", "*.blob.core.windows.net"]
      # Its own login, which serves where no token is stored.
      read: [~/.config/gh]
      variables: [GH_TOKEN, GITHUB_TOKEN, GH_REPO]
    launch:
      env:
        GH_TOKEN: "{github-token:secret}"
        GH_TELEMETRY: "false"
        GH_NO_UPDATE_NOTIFIER: "1"
        GH_NO_EXTENSION_UPDATE_NOTIFIER: "1"
      proxy:
        gap: git over SSH does not use it

  ffmpeg:
    summary: Converts and cuts audio
    from: conda
    package: ffmpeg
    commands: [ffmpeg, ffprobe]
    probe: [-version]
    access: { hosts: [] }

  yt-dlp:
    summary: Reads video pages, with its challenge solver and Deno
    from: pypi
    package: yt-dlp
    # No range: its versions are dates, which say nothing of its output, and old ones stop working.
    commands: [yt-dlp]
    probe: [--version]
    access: { hosts: ["*"] }
    # Deno lands beside yt-dlp, which is the first place that it looks for a JS runtime.
    extras: [default, deno]
    launch:
      files:
        cookies.txt: { netscape: youtube-cookies }
      arguments:
        - add: [--cookies, "{cookies.txt:file}"]
        # Otherwise it trusts its own bundle alone.
        - add: [--compat-options, no-certifi]
          if: "{certificates}"

  twitter-cli:
    summary: Reads X with your cookies
    from: pypi
    package: twitter-cli
    range: "<1"
    commands: [twitter]
    probe: [--version]
    # It reads the ids of X's queries from X's scripts, or else from a list on GitHub.
    access: { hosts: [x.com, "*.x.com", abs.twimg.com, raw.githubusercontent.com] }
    launch:
      private-home: true
      env:
        TWITTER_AUTH_TOKEN: "{twitter-cookies:cookie:auth_token}"
        TWITTER_CT0: "{twitter-cookies:cookie:ct0}"
        TWITTER_PROXY: "{proxy}"

  bilibili-cli:
    summary: Reads Bilibili
    from: pypi
    package: bilibili-cli
    range: "<1"
    commands: [bili]
    probe: [--version]
    access: { hosts: [bilibili.com, "*.bilibili.com", "*.hdslb.com", "*.bilivideo.com"] }
    build: [qrcode-terminal]
    launch:
      private-home: true
      env:
        PYTHONPATH: "{private}/python"
      files:
        .bilibili-cli/credential.json:
          json:
            sessdata: "{bilibili-cookies:cookie:SESSDATA}"
            bili_jct: "{bilibili-cookies:cookie:bili_jct}"
            buvid3: "{bilibili-cookies:cookie:buvid3}"
            buvid4: "{bilibili-cookies:cookie:buvid4}"
            dedeuserid: "{bilibili-cookies:cookie:DedeUserID}"
            ac_time_value: "{bilibili-cookies:cookie:ac_time_value}"
            # Without a recent time it goes looking for a browser.
            saved_at: "{now}"
        python/sitecustomize.py:
          text: |
            """Makes both of bili's HTTP clients obey the proxy variables."""

            from typing import Any
            from urllib.request import getproxies, proxy_bypass

            if proxies := getproxies():
                from aiohttp import ClientResponse, ClientSession
                from yarl import URL

                send = ClientSession._request

                async def proxied(
                    session: ClientSession, method: str, url: str | URL, **options: Any
                ) -> ClientResponse:
                    target = URL(url)
                    if not proxy_bypass(target.host or ""):
                        options["proxy"] = proxies.get(target.scheme) or proxies.get("all")
                    return await send(session, method, url, **options)

                ClientSession._request = proxied  # type: ignore[method-assign, assignment]
      proxy: { http-only: true }

  rdt-cli:
    summary: Reads Reddit with your cookies
    from: pypi
    package: rdt-cli
    range: "<1"
    commands: [rdt]
    probe: [--version]
    access: { hosts: [reddit.com, "*.reddit.com"] }
    launch:
      private-home: true
      # With uv at hand, it would download unlocked code to scan browsers with.
      hide: [uv]
      files:
        .config/rdt-cli/credential.json:
          json: { cookies: "{reddit-cookies:cookies}" }
      proxy: { http-only: true }

  xiaohongshu-cli:
    summary: Reads Xiaohongshu with your cookies
    from: pypi
    package: xiaohongshu-cli
    range: "<1"
    commands: [xhs]
    probe: [--version]
    access: { hosts: [xiaohongshu.com, "*.xiaohongshu.com"] }
    launch:
      private-home: true
      files:
        .xiaohongshu-cli/cookies.json:
          json: "{xhs-cookies:cookies}"
      proxy: { http-only: true }

  linkedin-mcp:
    summary: Reads LinkedIn through a browser of its own
    from: pypi
    package: mcp-server-linkedin
    range: "<5"
    commands: [mcp-server-linkedin]
    probe: [--help]
    access: { hosts: [linkedin.com, "*.linkedin.com", "*.licdn.com"] }
    launch:
      env:
        # It acts as the account of its own `--login`, never as a browser's.
        AUTO_IMPORT_FROM_BROWSER: "false"
        LINKEDIN_MCP_CHECK_FOR_UPDATES: "off"
        FASTMCP_CHECK_FOR_UPDATES: "off"
        PROXY_SERVER: "{proxy}"
      # It takes these common names for its own settings, and has options for them. The last
      # would lead it to mcporter's key.
      unset:
        [HOST, PORT, TIMEOUT, TRANSPORT, HEADLESS, USER_AGENT, USER_DATA_DIR, LOG_LEVEL,
         MCPORTER_CONFIG]

  defuddle:
    summary: Turns a web page into Markdown
    from: npm
    package: defuddle
    range: "<1"
    commands: [defuddle]
    probe: [--version]
    access: { hosts: ["*"] }
    launch:
      proxy:
        http-only: true
        gap: when it is run by hand, the extra requests for X, YouTube, Reddit and Bilibili pages go direct

  lightpanda:
    summary: A small browser that runs a page's scripts
    from: pypi
    package: lightpanda
    range: ">=1,<2"
    min-system: { linux-64: "2.35", linux-aarch64: "2.35", osx-arm64: "14.0" }
    commands: [lightpanda]
    probe: [version]
    access: { hosts: ["*"] }
    launch:
      env:
        LIGHTPANDA_DISABLE_TELEMETRY: "true"
        LIGHTPANDA_DISABLE_CORE_DUMP: "true"
      # It would run that program in place of the locked one.
      unset: [LIGHTPANDA_BIN]

  mcporter:
    summary: Calls MCP servers from the command line
    from: npm
    package: mcporter
    # 0.10 lacks `--no-oauth`, and 0.8 ignores `allowedTools`.
    range: ">=0.12 <1"
    commands: [mcporter]
    probe: [--version]
    access: { hosts: [mcp.exa.ai], commands: [mcp-server-linkedin] }
    launch:
      env:
        MCPORTER_CONFIG: "{mcporter.json:file}"
        NODE_USE_ENV_PROXY: "1"
      files:
        mcporter.json:
          json:
            # Otherwise it adopts the servers of seven editors and agents.
            imports: []
            mcpServers:
              exa:
                baseUrl: https://mcp.exa.ai/mcp
                headers: { x-api-key: "{exa-key:secret}" }
              linkedin:
                command: ["{launchers}/mcp-server-linkedin"]
                env: { PROXY_SERVER: "{proxy}" }
                allowedTools:
                  [get_person_profile, search_people, get_company_profile, get_company_posts,
                   get_company_employees, search_companies, search_jobs, get_job_details,
                   search_posts, get_feed, get_my_profile]
      proxy: { http-only: true }

  opencli:
    summary: Reads sites through your desktop Chrome
    from: npm
    package: "@jackwener/opencli"
    # 2.0 is reported to wrap its rows in `{ok, data, error}`.
    range: "<2"
    commands: [opencli]
    probe: [--version]
    access: { hosts: ["*"] }
    launch:
      env:
        # The only switch for its daily update check.
        CONTINUOUS_INTEGRATION: "1"
      proxy:
        http-only: true
        gap: pages load in Chrome, which follows its own proxy settings
