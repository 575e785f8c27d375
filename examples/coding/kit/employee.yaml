name: Kit
timezone: Asia/Shanghai
manager: boss

executors:
  coder:
    kind: claude-code # or codex, with OPENAI_API_KEY
    description: Writes, runs and explains the code
    workspace: ~/code/shop
    level: L1 # a task changes only its own branch, so it starts with no approval
    env:
      ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY}
    commands:
      hosts: [registry.npmjs.org] # so that "npm ci" needs none either
