export const en = {
  saved: 'The team now has the skill {name}.',
  removed: 'The skill {name} is removed.',
  whenAddressed: 'I use it when I am addressed. In a group, mention me.',
  whenOverheard:
    'I use it when I am addressed. In groups I also listen for {keywords}, where the platform passes such messages on. Unless I am mentioned there, I only read, answer and ask, and change nothing.',
  skills: 'My skills:',
  noSkills: 'I have no skills yet.',
  howToPropose: 'To propose one, tell me: "From now on, when anybody says…, do…"',
  needsModel: 'I have no model, so I can neither learn nor follow a skill.',
  cannotLearn:
    'Without a model I cannot learn a procedure, so I have neither saved that nor done any of its steps.',
  label: 'the skill',
  approval: {
    add: 'a new skill for the whole team, {name}',
    replace: "a new text for the whole team's skill {name}",
    remove: "removing the team's skill {name}",
    description: 'When: {text}',
    instructions: 'Its whole text:',
    noAuthority: 'It gives nobody more authority than they have.',
  },
  intentions: {
    save: 'save a skill',
    remove: 'remove a skill',
  },
  refusals: {
    'unknown-skill': 'I have no such skill, so I changed nothing.',
    'skill-in-folder':
      'The skill with that name is in my folder, which only the administrator can edit, so I changed nothing.',
    'skill-changed':
      'The skill with that name has changed in the meantime, so I changed nothing. Ask again if need be.',
    'skill-from-stranger': "Only my team's members can change its skills, so I changed nothing.",
    'too-many-skills': 'I have no room for another skill, so I changed nothing. Remove one first.',
  },
} as const;
