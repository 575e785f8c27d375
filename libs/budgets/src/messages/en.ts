export const en = {
  limits: {
    turn_budget: 'A turn needed more than my budget for one turn allows, so I called no model.',
    task_budget: 'A task reached its budget and was stopped.',
    day_budget: "I have reached today's model budget. Reminders still go out.",
    strangers_budget:
      'Somebody who is not a member has used up what strangers may spend on the model today. Members are not affected. budgets.strangers sets how much that is.',
    unattended_turns:
      'I have used all of my own follow-up turns for today. The rest wait for tomorrow.',
  },
} as const;
