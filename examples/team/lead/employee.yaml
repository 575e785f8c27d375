# Copy this folder to employees/lead. The experts are examples, which only read samples/.
name: Lead
timezone: Asia/Shanghai
manager: boss

people:
  boss:
    channels:
      webhook: boss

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

  test:
    kind: command
    command: [node, experts/test.mjs]
    description: Says whether a version has passed its tests
    keywords: [test, tests, regression, 测试, 回归]
    level: L0

  sre:
    kind: command
    command: [node, experts/sre.mjs]
    description: Runs production
    keywords: [production, health, 线上]
    operations:
      health: { category: read, description: Reports on the services }
      release: { level: L3, category: release, description: Rolls a version out }

subagents:
  allowAgents: [product, test, sre]
