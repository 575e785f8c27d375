# Copy this folder to employees/<id> to make an employee of your own. Edits apply at once;
# those to people, executors and budgets once the manager has approved them.
# Every key is described in docs/configuration.md; only these first three are required.
name: Ada
timezone: Asia/Shanghai
manager: boss

people:
  boss:
    channels:
      webhook: boss # their sender id, and their direct conversation

# The chat in the terminal needs no channel. To receive Ada's messages over HTTP as well:
#
# channels:
#   webhook:
#     url: http://127.0.0.1:9000/
#     secret: ${WEBHOOK_SECRET} # read from the environment, never stored

# To hand work to a coding agent, which gets a branch of its own for each task:
#
# executors:
#   coder:
#     kind: claude-code
#     workspace: ~/code/shop
#     level: L1
#     env:
#       ANTHROPIC_API_KEY: ${CODER_KEY}

inbox:
  settle: 1500ms # a burst of messages within this time gets one answer

# Limits on what Ada sends unasked. Replies, and reminders for a time you chose, go out at once.
outbox:
  quietHours: 23:00-08:00
  minGap: 10m
  maxPerDay: 20
