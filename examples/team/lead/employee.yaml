# Copy this folder to employees/lead. All but the last expert only read samples/.
name: Lead
timezone: Asia/Shanghai
manager: boss

people:
  boss:
    channels:
      webhook: boss
  lee: { name: Lee, channels: { webhook: lee } }
  zhang: { name: 张三, aliases: [Zhang], language: zh, channels: { webhook: zhang } }

# With a model, Lead asks what is missing and splits a request between the experts.
# Without one, a keyword or "@name" picks one expert.
#
# model:
#   provider: openai # any chat completions server, or anthropic
#   model: qwen3
#   baseUrl: http://127.0.0.1:11434/v1

executors:
  product:
    kind: command
    command: [node, experts/product.mjs]
    description: Checks that the changes in a version are signed off, and writes its release notes
    keywords: [changelog, notes, sign-off, 需求, 发布说明]
    level: L0
    sandbox: { hosts: [] } # no network

  test:
    kind: command
    command: [node, experts/test.mjs]
    description: Says whether a version has passed its tests
    keywords: [test, tests, regression, 测试, 回归]
    level: L0
    sandbox: { hosts: [] }

  archive:
    kind: command
    command: [node, experts/archive.mjs]
    description: Has the test results of old versions
    keywords: [archive, 归档]
    level: L0
    sandbox: { hosts: [] }

  sre:
    kind: command
    command: [node, experts/sre.mjs]
    description: Runs production
    keywords: [production, health, 线上]
    sandbox: { hosts: [] }
    operations:
      health: { category: read, description: Reports on the services }
      release: { level: L3, category: release, description: Rolls a version out }

  builds:
    kind: command
    command: [node, experts/builds.mjs]
    description: Says which of the latest workflow runs on GitHub have failed
    keywords: [builds, workflow, 构建]
    level: L0
    env:
      GITHUB_API_URL: https://api.github.com
      GITHUB_REPOSITORY: nats-io/nats.js
      GITHUB_TOKEN: ${GITHUB_TOKEN} # from the environment, or .env
    sandbox:
      hosts: [api.github.com] # it can reach nothing else
      credentials: { GITHUB_TOKEN: api.github.com } # a proxy adds it, so the script never holds it

subagents:
  allowAgents: [product, test, archive, sre, builds]
