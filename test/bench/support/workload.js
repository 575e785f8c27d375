// Who asks for what. The made history and the measured turns are one sequence of requests.

const PEOPLE_AT_A_TIME = 1000;
const REMINDERS_A_PERSON = 5;

export const employeeId = (index) => `e${index}`;

/** Half of all people talk to the first employee, so that a scan of one's open items would show. */
export function messageFrom(person, id, text, employees) {
  const employee = employeeId(person % 2 === 0 ? 0 : ((person - 1) / 2) % employees);
  const sender = { id: `person-${person}` };
  return { employee, message: { id, conversation: sender.id, sender, text } };
}

export function personAsking(n) {
  const cohort = Math.floor(n / (PEOPLE_AT_A_TIME * REMINDERS_A_PERSON));
  return cohort * PEOPLE_AT_A_TIME + (n % PEOPLE_AT_A_TIME);
}

/** The nth request for a reminder, which stays open for as long as the benchmark runs. */
export function request(n, employees) {
  const text = `remind me in 60 days to file report ${n}`;
  return messageFrom(personAsking(n), `request-${n}`, text, employees);
}
