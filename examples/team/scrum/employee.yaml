# Copy this folder to employees/scrum. It needs no model and no executor.
name: Scrum
timezone: Asia/Shanghai
manager: boss

people:
  boss: { channels: { webhook: boss } }
  lee: { name: Lee, channels: { webhook: lee } }
  zhang: { name: 张三, aliases: [Zhang], language: zh, channels: { webhook: zhang } }

channels:
  webhook:
    url: http://127.0.0.1:9000/
    secret: ${WEBHOOK_SECRET} # from the environment, or .env

destinations:
  team: { channel: webhook, conversation: team }

routines:
  standup:
    cron: '0 10 * * *' # the deadline; people are asked an hour before
    workdays: true
    to: team
    collect:
      question: What did you do, what is next, and what is in your way?
