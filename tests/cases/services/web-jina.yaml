# https://github.com/jina-ai/reader, which percent-decodes the path once to get the target.
manifest: { channels: [web], backends: { web: jina } }
secrets: { jina-key: key-for-jina }
calls:
  - call: [web, read, "https://a.test/b?c=d"]
    requests:
      - url: r.jina.ai/https://a.test/b%3Fc%3Dd
        headers: { authorization: Bearer key-for-jina }
        reply: &page "Title: A\n\nURL Source: https://a.test/b?c=d\n\nMarkdown Content:\nWarning: Target URL returned error 403 is what Jina says."
    result: *page
  - call: &call [web, read, "https://a.test/"]
    requests:
      - url: &url r.jina.ai/https://a.test/
        reply: "Title: Just a moment...\n\nURL Source: https://a.test/\n\nMarkdown Content:\nVerify you are human by completing the action below."
    fails: reach::call::blocked
    says: the page was blocked
  - call: *call
    requests: [{ url: *url, reply: "Title: \n\nURL Source: https://a.test/\n\nWarning: Target URL returned error 403: Forbidden\n\nMarkdown Content:\nNo." }]
    fails: reach::call::blocked
    says: the page was blocked
  - call: *call
    requests: [{ url: *url, reply: "Title: A\n\nURL Source: https://a.test/\n\nWarning: This page maybe requiring CAPTCHA, please make sure you are authorized to access this page.\n\nMarkdown Content:\n" }]
    fails: reach::call::blocked
  - call: *call
    requests: [{ url: *url, reply: "Title: Gone\n\nURL Source: https://a.test/\n\nWarning: Target URL returned error 404: Not Found\n\nMarkdown Content:\nGone." }]
    fails: reach::call::not_found
  - call: *call
    requests: [{ url: *url, status: 401, reply: { code: 401, message: Invalid API key key-for-jina } }]
    fails: reach::call::login
    says: reach secret set jina-key
