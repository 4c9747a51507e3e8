# https://hn.algolia.com/api
manifest: { channels: [hackernews] }
calls:
  - call: [hackernews, search, "c++ & rust#", --limit, "2"]
    requests:
      - url: hn.algolia.com/api/v1/search?query=c%2B%2B+%26+rust%23&tags=story&page=0&hitsPerPage=2
        reply: &hits
          hits:
            - { objectID: "1", title: Y Combinator, url: "http://ycombinator.com", author: pg, points: 57, num_comments: 15, created_at: "2006-10-09T18:21:51Z", _tags: [story], _highlightResult: { title: { value: Y } } }
          nbHits: 1
          page: 0
          nbPages: 1
    result: &stories
      - { id: "1", title: Y Combinator, url: "http://ycombinator.com", author: pg, date: "2006-10-09T18:21:51Z", points: 57, comments: 15 }
  - call: [hackernews, hot]
    requests: [{ url: "hn.algolia.com/api/v1/search?tags=front_page&page=0&hitsPerPage=30", reply: *hits }]
    result: *stories
  - call: [hackernews, posts, pg]
    requests: [{ url: "hn.algolia.com/api/v1/search_by_date?tags=story%2Cauthor_pg&page=0&hitsPerPage=15", reply: *hits }]
    result: *stories
  - call: [hackernews, search, nothing]
    requests: [{ url: "hn.algolia.com/api/v1/search?query=nothing&tags=story&page=0&hitsPerPage=15", reply: { hits: [] } }]
    result: []
  - call: [hackernews, read, "https://news.ycombinator.com/item?id=1"]
    requests: &item
      - url: hn.algolia.com/api/v1/items/1
        reply:
          id: 1
          author: pg
          title: Y Combinator
          text: null
          points: 57
          children:
            - { id: 15, author: sama, text: "<p>It&#x27;s first", children: [{ id: 17, author: pg, text: A reply, children: [] }] }
            - { id: 18, author: tlb, text: Second, children: [] }
    result:
      title: Y Combinator
      author: pg
      points: 57
      replies:
        - &thread { author: sama, text: It's first, replies: [{ author: pg, text: A reply }] }
        - { author: tlb, text: Second }
  - call: [hackernews, comments, "1", --limit, "1"]
    requests: *item
    result: [*thread]
  - call: [hackernews, user, pg]
    requests: [{ url: hn.algolia.com/api/v1/users/pg, reply: { username: pg, about: "Bug&#x2F;fixer", karma: 9 } }]
    result: { name: pg, karma: 9, about: Bug/fixer }
  - call: [hackernews, read, "2"]
    requests: [{ url: hn.algolia.com/api/v1/items/2, status: 404, reply: { error: Not Found, status: 404 } }]
    fails: reach::call::not_found
