import { Accounts, webhookEndpoint, type Finding } from '@onduty/channels';
import { expandReferences, type LoadedEmployee } from '@onduty/config';
import { endpointsOf, reasonOf, type EmployeeConfig } from '@onduty/kernel';
import { addressesOf } from '@onduty/people';
import { checkAccount } from './account.js';
import { checkModel } from './model.js';
import { checkTool } from './tools.js';
import { checkTranscription } from './transcription.js';

/** The findings about one thing. */
export interface Check {
  subject: string;
  findings: Finding[];
}

const SET_IT = 'Set it in the environment, or in .env.';

/** Sends no message. */
export async function checkEmployee(
  { id, config, warnings }: LoadedEmployee,
  env: NodeJS.ProcessEnv,
): Promise<Check[]> {
  const expand = (text: string) => expandReferences(text, env);
  const accounts = new Accounts({ expand, now: Date.now });
  const check = async (
    what: string,
    find: () => Promise<Finding[]> | Finding[],
  ): Promise<Check> => {
    try {
      return { subject: `${id}: ${what}`, findings: await find() };
    } catch (error) {
      return {
        subject: `${id}: ${what}`,
        findings: [{ status: 'problem', what: reasonOf(error), fix: SET_IT }],
      };
    }
  };
  const isSet = (what: string): Finding[] => [{ status: 'ok', what }];

  const { model, transcription, channels } = config;
  const models = model ? endpointsOf(model) : [];
  return Promise.all([
    check('employee.yaml', () => [
      ...isSet('It is valid'),
      ...warnings.map((what): Finding => ({ status: 'warning', what })),
      ...managerOf(config),
    ]),
    ...models.map((endpoint) =>
      check(`the model ${endpoint.model}`, () => checkModel(config, endpoint, env)),
    ),
    ...(transcription
      ? [check('transcription', () => checkTranscription(transcription, env))]
      : []),
    ...Object.keys(config.accounts).map((name) =>
      check(name, () => checkAccount(accounts, { id, config }, name, env)),
    ),
    ...Object.entries(config.tools).map(([name, tool]) =>
      check(`the tool ${name}`, () => checkTool(tool, env)),
    ),
    ...Object.keys(config.robots).map((conversation) =>
      check(`the robot ${conversation}`, async () => {
        await accounts.channel(id, config, { channel: 'robot', conversation, group: true });
        return isSet('Its URL is set. Only a message can try it');
      }),
    ),
    ...(channels.webhook
      ? [
          check('webhook', () =>
            isSet(`It posts to ${webhookEndpoint(channels.webhook, expand).url.origin}`),
          ),
        ]
      : []),
    ...Object.entries(config.events).map(([name, { secret }]) =>
      check(`events from ${name}`, () =>
        expand(secret) ? isSet(`They are taken at /hooks/${id}/${name}`) : [],
      ),
    ),
  ]);
}

function managerOf(config: EmployeeConfig): Finding[] {
  const isOnAPlatform = Object.keys(config.accounts).length > 0;
  if (!isOnAPlatform || addressesOf(config, config.manager).length > 0) return [];
  return [
    {
      status: 'warning',
      what: 'The file gives the manager no id on a platform',
      fix: 'If they have not paired yet, "onduty start" prints a code.',
    },
  ];
}
