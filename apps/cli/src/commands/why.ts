import { parseEvent } from '@onduty/employee';
import { z } from 'zod';
import { connect, type ClientOptions } from '../client.js';
import { tellStory } from '../story.js';
import { print, printableJson } from '../terminal.js';

export async function why(id: string, options: ClientOptions): Promise<void> {
  const employee = await connect(options);
  const events = await employee.below('why', id).list(z.looseObject({ type: z.string() }));
  print(options.json ? [printableJson(events)] : tellStory(events.map(parseEvent)));
}
