name: Reader
timezone: Asia/Shanghai
manager: boss

channels:
  robots:
    team: { platform: feishu, url: '${ROBOT_URL}' } # or dingtalk, or wecom

destinations:
  team: { channel: robot, conversation: team }

# To have the brief chosen and worded:
#
# model: { provider: openai, model: gpt-6-luna, apiKey: '${MODEL_KEY}' }

routines:
  morning:
    title: Morning reading
    cron: '0 8 * * *'
    workdays: true # by the employee's calendar, with its holidays and make-up days
    to: team
    timeLimit: 1h # then it posts what it has, and names the rest
    budget: { tokens: 40k }
    preferences: reading.md
    leaveOut: [sponsored, webinar]
    length: 20
    sources:
      Node.js: { kind: feed, url: 'https://nodejs.org/en/feed/blog.xml' }
      Postgres: { kind: feed, url: 'https://www.postgresql.org/news.rss' }
      # Without a token, GitHub allows 60 requests an hour. Add: token: '${GITHUB_TOKEN}'
      NATS client: { kind: github, repo: nats-io/nats.js, include: [issues] }
      GitHub status:
        kind: json
        url: https://www.githubstatus.com/api/v2/incidents.json
        items: { path: incidents, title: name, url: shortlink }
      NATS server: { kind: feed, url: 'https://github.com/nats-io/nats-server/releases.atom' }
