export const en = {
  paired: 'Paired. From now on I know you here as {name}.',
  knocked:
    '{who} wrote to me, and is not one of my people, so I have not answered. Say "admit {stranger}" or "block {stranger}", or "add {stranger}" to make them a member.',
  admitted: '{stranger} may now talk to me.',
  blocked: 'I will ignore {stranger}.',
  welcome: 'My manager has admitted you. Please send your message again.',
  added: '{name} ({id}) is now a member. "remove member {id}" ends that.',
  stillWaiting: 'What they asked for earlier still needs an answer: {codes}.',
  removed: '{name} is no longer a member, and I will ignore them. "add {id}" brings them back.',
  unverified: '{id} (unverified)',
  unverifiedName: '{id} (unverified name "{name}")',
  whoami: {
    listed: 'You are `{key}` in my people.',
    unlisted: 'You are not in my people.',
    user: 'Your id on {channel}: `{id}`',
    group: "This group's id: `{id}`",
  },
  intentions: {
    addMember: 'add a member',
    answerStranger: 'admit or block a stranger',
    offerPairing: 'offer a pairing code',
    pair: 'pair an account',
    removeMember: 'remove a member',
    issueToken: 'issue a token',
    revokeToken: 'revoke a token',
  },
  refusals: {
    'unknown-pairing': 'That code is wrong, used or expired. "onduty pair" prints a new one.',
    'name-taken':
      'That name is taken, so I added nobody. If this is the same person, pair them with "onduty pair". If not, say it again with "as" and another name.',
    'is-a-member':
      'They are a member, so I did not block them. Say "remove member" and their name, or take them out of employee.yaml.',
    'member-in-file': 'They are listed in employee.yaml, so they can be removed only there.',
    'paired-already': 'I know you here as somebody else already, so I changed nothing.',
    'unknown-person': 'I know no such person, so I changed nothing.',
    'link-used': 'That sign-in link has been used.',
    'unknown-token': 'There is no such token, so I changed nothing.',
  },
} as const;
