# yaml-language-server: $schema=../../schemas/catalog.schema.json
channels:
  web:
    summary: Any web page, as Markdown
    aliases: [page, browse, fetch]
    default: { local: defuddle, server: defuddle }
    backends:
      defuddle:
        summary: Fetches the page from this machine and extracts its main text
        tools: [defuddle]
        operations:
          read:
            summary: A page's main text, as Markdown.
            parameters: &page
              url: { summary: the page's address, type: url, example: "https://example.com" }
            run: [defuddle, parse, --markdown, --, "{url}"]
            reply: { format: page }
        check: &check { operation: read, arguments: { url: "https://example.com" } }
      jina:
        summary: Has Jina Reader fetch and render the page
        secrets: { jina-key: optional }
        operations:
          read:
            summary: A page's main text, as Markdown.
            parameters: *page
            http:
              url: https://r.jina.ai/{url}
              headers: { Authorization: "Bearer {jina-key:secret}" }
            reply: { format: page }
        check: *check
