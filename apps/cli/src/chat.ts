import { randomUUID } from 'node:crypto';
import { clearLine, createInterface, cursorTo, type Interface } from 'node:readline';
import { listenLocally } from '@onduty/channels';
import { isAnsweringLocally } from '@onduty/employee';
import { traceIdFrom, type Intake } from '@onduty/intake';
import { reasonOf, type Employee } from '@onduty/kernel';
import type { Broker } from '@onduty/log';
import type { Replica } from '@onduty/runtime';
import { printable, type Say } from './terminal.js';

const PROMPT = 'you> ';

export interface Chat {
  /** Prints above the line that is being typed. */
  say: Say;
  close(): void;
}

export interface ChatOptions {
  employee: Employee;
  broker: Broker;
  intake: Intake;
  replica: Replica;
  /** Called on Ctrl-C or Ctrl-D. */
  onLeave: () => void;
}

/** A conversation in this terminal, as the employee's manager, in the machine's time zone. */
export async function openChat(options: ChatOptions): Promise<Chat> {
  const { employee, broker, intake, replica, onLeave } = options;
  const { manager } = employee.config;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const say = printerAbove(terminal);

  const stopListening = await listenLocally(
    broker.connection,
    { employee: employee.id, conversation: manager },
    ({ text, files }) =>
      say(`${employee.config.name}> ${text}${files ? ' (a file, which the console has)' : ''}`),
  );
  const stopWatching = replica.viewOf(employee.id).onFold(() => {
    const state = replica.employee(employee.id);
    const isTyping = state && isAnsweringLocally(state, manager);
    const prompt = isTyping ? printable(`(${employee.config.name} is typing) ${PROMPT}`) : PROMPT;
    if (prompt === terminal.getPrompt()) return;
    terminal.setPrompt(prompt);
    terminal.prompt(true);
  });
  terminal.on('close', () => {
    stopWatching();
    stopListening();
    onLeave();
  });
  terminal.on('line', (text) => {
    terminal.prompt();
    if (text.trim() === '') return;
    const sender = { id: manager, timezone: timeZone };
    const message = { id: randomUUID(), conversation: manager, sender, text };
    intake
      .accept(employee.id, { channel: 'local', message, traceId: traceIdFrom() })
      .catch((error: unknown) => say(`Not sent: ${reasonOf(error)}`));
  });

  terminal.setPrompt(PROMPT);
  say(`You are ${manager}, talking to ${employee.config.name}. Ctrl-C stops everything.`);
  say('Try "remind me in 10 seconds to stretch", or 「下午三点提醒我给张三打电话」.');
  await intake.open(
    employee.id,
    { channel: 'local', conversation: manager, group: false },
    manager,
  );
  return { say, close: () => terminal.close() };
}

function printerAbove(terminal: Interface): Say {
  let open = true;
  terminal.on('close', () => (open = false));
  return (text) => {
    clearLine(process.stdout, 0);
    cursorTo(process.stdout, 0);
    console.log(printable(text));
    if (open) terminal.prompt(true);
  };
}
