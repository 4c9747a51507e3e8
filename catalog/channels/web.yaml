# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  web:
    summary: Any web page, as Markdown
    group: web
    aliases: [page, browse, fetch]
    chinese-name: 网页
    # What these lead to may be another channel's.
    links:
      - hosts: [bit.ly, buff.ly, dlvr.it, goo.gl, is.gd, ow.ly, t.cn, t.ly, tinyurl.com]
        rules: [{ path: '/[A-Za-z0-9_-]+', follow: true }]
    default: { local: [builtin, defuddle], server: [builtin, defuddle] }
    backends:
      builtin:
        summary: Fetches from this machine, and converts in reach itself
        operations:
          read:
            summary: &summary A page, a document or a text file as Markdown, or a feed's entries.
            parameters: &page
              url: { summary: the page's address, type: url, example: "https://example.com" }
            http: &fetch
              url: "{url}"
              headers: { Accept: "text/html,application/xhtml+xml,*/*;q=0.8" }
            reply: { format: any }
            timeout: 60
        check: &check { operation: read, arguments: { url: "https://example.com" } }
        caveats:
          - It runs no scripts. For a page that scripts draw, add the backend `browser`.
          - It reads no scan, image, audio or video.
        grade: recording
        verified: Read saved pages of real sites, and documents, from a loopback server.
      defuddle:
        summary: As `builtin`, but has defuddle find a page's main text
        tools: [defuddle]
        operations:
          read:
            summary: *summary
            parameters: *page
            http: *fetch
            reply:
              format: any
              # Given a file and no address, it asks no outside service.
              extract: [defuddle, parse, --markdown, --frontmatter]
            timeout: 90
        check: *check
        grade: tool
        verified: The real defuddle read pages from a loopback server.
      browser:
        summary: As `builtin`, but runs a page's scripts in Lightpanda first
        tools: [lightpanda]
        operations:
          read:
            summary: *summary
            parameters: *page
            http: *fetch
            reply:
              format: any
              render:
                run: [lightpanda, fetch, --json, --dump, html, --fail-on-http-error,
                      --wait-until, networkidle, --wait-ms, "10000", --terminate-ms, "20000",
                      --v8-max-heap-mb, "512", --http-max-response-size, "33554432"]
                certificates: --ca-cert
                html: content
                url: url
            timeout: 60
        check: *check
        causes: { network: err=(Couldnt|PeerFailed|OperationTimedout|Ssl) }
        caveats:
          - It needs glibc 2.35, or macOS 14 on Apple silicon.
          - A page's scripts make requests of their own, to whichever sites they choose.
          - Under `reach mcp` without `--allow-private`, it can't use a proxy that is on a private address.
        grade: tool
        verified: The real Lightpanda drew a React page from a loopback server.
      jina:
        summary: Has Jina Reader fetch and render the page
        secrets: { jina-key: optional }
        operations:
          read:
            summary: A page, a document or a text file as Markdown, or a feed's entries.
            parameters: *page
            http:
              url: https://r.jina.ai/{url}
              headers: { Authorization: "Bearer {jina-key:secret}" }
            reply:
              format: page
              # Jina answers 200 and puts the target's own failure among its header lines.
              fails-on: '\A(?:(?:Title|URL Source|Published Time|Warning): .*\n+)*(?:Warning: )?(?:Target URL returned error|This page maybe requiring CAPTCHA)'
            timeout: 60
        check: *check
        causes:
          blocked: Target URL returned error (401|403|451|503|999)|requiring CAPTCHA
          login: 402 Payment Required
        caveats:
          - Jina sees every address that is read, and may answer from a copy up to an hour old.
          - Without `jina-key` it allows about 20 pages a minute from one address.
        grade: docs
        verified: Against a mock that follows Jina Reader's source.
