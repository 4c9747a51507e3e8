# yaml-language-server: $schema=../../../schemas/reach.schema.json#/definitions/PackFile

secrets:
  wiki-token: { summary: A read-only token from the wiki's settings page }

channels:
  wiki:
    summary: The team's wiki
    backends:
      api:
        summary: The wiki's REST API
        secrets: { wiki-token: required }
        operations:
          search:
            summary: Pages that match a query.
            parameters:
              query: { summary: words to look for, type: text, example: release checklist }
            http:
              url: https://wiki.example.com/api/search
              query: { q: "{query}" }
              headers: { Authorization: "Bearer {wiki-token:secret}" }
            reply: { format: json, at: results, fields: { title: title, url: url } }
        check: { operation: search, arguments: { query: home } }
