function under(prefix: string, notes: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(notes).map(([key, note]) => [key ? `${prefix}.${key}` : prefix, note]),
  );
}

/** What each key means. A test holds this list to the keys that are read. */
export const NOTES: Record<string, string> = {
  name: 'What the employee is called',
  role: 'Its job, for the model',
  duties: 'A list of its duties, for the model',
  timezone: 'The IANA zone for anyone who has none of their own',
  workingHours: 'Such as `09:00-18:00`, for the model',
  manager: 'A key of `people`. If nobody is listed, the manager gets an empty entry',

  ...under('people', {
    '': 'Those whom it knows. The keys, with `role`, `reportsTo` and `channels`, are part of the policy.',
  }),
  ...under('people.NAME', {
    name: 'What they are called',
    aliases: 'Other names for them',
    role: 'A name that rights can be given to',
    reportsTo: 'Another key of `people`',
    timezone: "In place of the employee's",
    language: '`en` or `zh`. A tag such as `zh-CN` works too',
    quietHours: 'In place of `outbox.quietHours`',
    preferences: 'Sentences that the model reads on every turn with them, in groups too',
    channels: 'Their ids, in the order in which they are tried. No two people may share one',
    'channels.webhook': 'Their sender id on the webhook, which is also their direct conversation',
  }),

  ...under('channels', {
    '': 'Where it hears and speaks. The console and the terminal need none.',
    webhook: 'Your own receiver',
    'webhook.url': 'Where messages are posted',
    'webhook.secret': 'A reference to the signing secret',
    'webhook.botId': "The sender id under which it echoes the employee's own messages",
    robots: "Groups' own robots, which can only be written to",
    'robots.NAME.platform': 'Whose robot it is',
    'robots.NAME.url': 'A reference to its URL',
    'robots.NAME.secret': 'A reference to its signing secret',
  }),

  ...under('events', {
    '': 'What other systems may post to it.',
    cloudevents: 'Signed CloudEvents, with the same keys as `github`',
    github: "GitHub's webhooks",
    'github.secret': 'A reference to the signing secret',
    'github.rules':
      'The first whose conditions all hold takes an event. Any other event is dropped',
  }),
  ...under('events.github.rules', {
    type: 'Any one of these, in which `*` stands for anything',
    source: 'Likewise, for the repository or the source',
    labels: 'Likewise, for one of its labels',
    keywords: 'Any one of these, in its title or text',
    notFrom: 'Actors to leave out',
    to: 'A person or a destination. By default, the manager',
    instruction: 'What a model is to make of them',
  }),

  ...under('model', {
    '': 'Without one, only rules answer.',
    provider:
      '`openai` is OpenAI, or with `baseUrl` any chat completions server, such as Qwen, DeepSeek, Ollama or vLLM',
    model: "The provider's name for it",
    baseUrl: "In place of the provider's own, without a query. Redirects are not followed",
    apiKey: 'A reference. Optional with `baseUrl`. No other variable is read for a key',
    timeout: 'For one call',
    maxOutputTokens: "For one call, the model's thinking included",
    price: 'Needed for a budget in `money`',
    'price.input': 'For a million tokens',
    'price.output': 'For a million tokens',
    'price.cachedInput': "For a million tokens read from the provider's cache. By default, `input`",
    'price.cacheWrite': 'For a million tokens written to it. By default, `input`',
    extraBody: "The provider's own fields, which are added to each request",
    fallback:
      'A second model, with the keys above. It is asked after an error or a timeout, not after a refusal',
  }),

  ...under('transcription', {
    '': "A server with OpenAI's `/audio/transcriptions`, through which the model hears voice notes that their platform did not transcribe.",
    model: "The server's name for it, such as `whisper-1`",
    baseUrl: "In place of OpenAI's own, without a query",
    apiKey: 'A reference. Optional with `baseUrl`',
  }),

  ...under('inbox', {
    '': 'How it listens.',
    settle:
      'The pause that ends a burst of messages, which is then answered once. A burst ends anyway after three times this',
    listen:
      'Rules that pick group messages which do not address it. Each needs a condition, and all of them must hold',
    'listen.conversation': "The group's id",
    'listen.from': 'People or roles',
    'listen.keywords': 'Any one of these, in any case',
  }),

  ...under('outbox', {
    '': 'When it speaks.',
    quietHours: "In the recipient's zone. `false` turns them off",
    minGap: 'The least time between messages that it sends unasked',
    maxPerDay: 'The most such messages in a day',
    urgent: 'Kinds of message that do not wait for the night to end',
    repeatInDoubt: 'Kinds that are sent once more when nothing can tell whether they arrived',
  }),

  ...under('executors', { '': 'Those to whom it can give work. Part of the policy.' }),
  ...under('executors.NAME', {
    kind: 'How its work gets done',
    description: 'What it is for, for the model',
    model: "Its own model, in place of the employee's",
    keywords: 'Without a model, a message with one of these goes to it',
    pool: 'The workers that run it: up to 64 of `A-Z`, `a-z`, `0-9`, `_` and `-`',
    timeout: 'For one attempt. By default `15m`, and `1h` for `acp`',
    deadline:
      'For the whole task, with all its waiting. By default `24h`, and `7d` for `acp`. 30 days at most',
    verify: '`model`, or a command, to check the result',
    sandbox: 'The [sandbox](sandbox.md) of its programs, or `false` to run them unconfined',
    'sandbox.writes': 'Paths in which work that only reads may write',
    'sandbox.hosts': 'The only hosts that it may reach. Left out, it keeps the network',
    'sandbox.credentials':
      'Variables of `env` that the program never holds, each with the hosts that get its value',
    operations:
      'What it can be asked to do, each with the four keys below. Without any it has one, `run`, and takes those itself',
    'operations.NAME.description': 'What it does, for the model',
    level: 'By default `L0` for `read`, `L1` for a `human`, and else `L3`',
    category: 'By default `read` for `L0`, and else `change`',
    allow:
      "The people or roles who may ask for it, or `anyone`. By default every member, and a stranger with an approval. Operations without one take their executor's",
    approvers: 'In place of `approvals.approvers`',
    command: 'For a `command` or `acp`: the program and its arguments. No shell reads it',
    preset: 'For `acp`: an agent whose adapter and settings are known. Its name is a `kind` too',
    env: 'For a `command` or `acp`: variables to add',
    workspace: 'For `acp`: the repository or folder on the worker. By default an empty folder',
    commands: "For `acp`: what the agent's commands may do with no approval",
    'commands.writes': "Paths that they may change, besides their task's tree",
    'commands.hosts': 'Hosts that they may reach',
    'commands.approved': 'Whole command lines that run outside the sandbox. `*` is any',
    instructions: 'For an `agent`: added to its system prompt',
    mcp: 'For an `agent`: its MCP servers, each with a `command` or a `url`',
    'mcp.NAME.command': 'A server on standard input and output',
    'mcp.NAME.env': 'Its variables',
    'mcp.NAME.url': 'A server on streamable HTTP',
    'mcp.NAME.headers': 'Its headers',
    maxSteps: 'For an `agent`: model calls in one attempt',
    url: "For `a2a`: its base URL, or its card's if that ends in `.json`",
    token: 'For `a2a`: a reference to a bearer token',
    person: 'For a `human`: a key of `people`',
    employee: "For an `employee`: the other's id",
    executor: "For an `employee`: which of the other's executors",
  }),

  ...under('subagents', {
    '': 'Part of the policy.',
    allowAgents: 'The executors that may be given work. By default all, and `[]` is none',
  }),
  ...under('approvals', {
    '': 'Part of the policy.',
    approvers: 'People or roles. By default, the manager',
    expiry: '30 days at most',
  }),

  ...under('destinations', {
    '': 'Places that can be named. None may share its name with a person. Part of the policy.',
    'NAME.channel': 'Where it is',
    'NAME.conversation': "Its id there, or a robot's name",
    'NAME.thread': 'A thread in it',
    'NAME.group': 'Whether others read it too',
  }),
  ...under('grants', {
    '': 'Who may have messages sent elsewhere without an approval, or L2 work started without a confirmation. Part of the policy.',
    'NAME.who': 'People or roles',
    'NAME.destinations': 'Destinations or people',
    'NAME.operations': 'Each is `executor.operation`, or an executor for all of its operations',
  }),
  ...under('budgets', {
    '': 'What models may cost. Part of the policy.',
    turn: 'For one turn',
    'turn.tokens': 'In and out together',
    'turn.money': 'Every model then needs a `price` in the same currency',
    task: 'For one task, with the same keys',
    'task.tokens': 'Over all its attempts',
    day: "For the employee's day, with the same keys",
    'day.tokens': 'Over all turns, tasks and routines',
    strangers:
      'The part of the day that all strangers share, with the same keys. By default a fifth',
    'strangers.money': 'By default a fifth of `day.money`',
    'strangers.tokens': 'Over their turns, and their tasks that needed no approval',
  }),

  ...under('calendar', {
    '': 'Which days are workdays.',
    country: '`CN` or `none`. By default `CN` in a zone of mainland China',
    off: 'Further days off, as dates or ranges',
    on: 'Further working days',
  }),

  ...under('routines', {
    '': 'What it does by itself. Each has `sources`, a `task`, a `watch`, a `diary` or `collect`.',
  }),
  ...under('routines.NAME', {
    title: 'What its messages call it',
    to: 'A person or a destination. By default, the manager',
    timezone: "In place of the employee's",
    until: 'The last date on which it runs',
    cron: 'For a brief, a task or a digest: five fields, or six with seconds first',
    workdays: 'Whether `calendar` decides the days',
    timeLimit: 'For one run',
    catchUp: 'How late an occurrence may still be run after an outage',
    budget: 'For one run',
    'budget.tokens': 'In and out together',
    'budget.money': 'In the currency of the prices',
    focus: 'What matters, for the model',
    preferences: "A Markdown file in the employee's folder, with more of that",
    leaveOut: 'Words for which an item is left out',
    length: 'The most items in one brief',
    whenQuiet: 'What a brief does with nothing to report',
    sources: 'What a brief reads',
    task: 'Work for an executor',
    'task.executor': 'A key of `executors`',
    'task.goal': 'What it is to do',
    'task.operations': 'By default, those that only read',
    'task.rollback': 'How to undo it, which `L2` needs',
    'task.definitionOfDone': 'What its result is checked against',
    grant:
      "A name for the manager's leave to write, which the task needs in order to change anything",
    watch: 'One source, whose new items wake the employee',
    every: 'How often a watch or a diary is read: `5m` or more',
    diary: 'An iCalendar URL',
    before:
      'How long before a meeting it is woken, or before a digest people are asked (by default `1h`)',
    collect: 'Asks people in private, and [posts their answers](colleagues.md#stand-ups)',
    'collect.question': 'What each is asked',
    'collect.from': 'Keys of `people`. By default, everybody but the person for whom it asks',
  }),
  ...under('routines.NAME.sources.NAME', {
    kind: 'What it is',
    repo: 'For `github`: such as `acme/shop`',
    include: 'For `github` or `own`: which parts',
    reviewer: "For `github`: whose review requests. By default, the token's owner's",
    token: 'For `github`: a reference to a token',
    apiUrl: "For `github`: an Enterprise Server's API",
    channel: 'For `slack`: its name or id',
    group:
      "For `chat`: a key of `destinations`, or a group's id. By default, every group that the reader can see",
    url: 'For `feed`, `page` or `json`',
    headers: 'Sent to the origin of `url` only',
    select: 'For `page`: a selector for the part to read',
    items: 'For `json` or `mcp`: the path of a list, or the keys below',
    'items.path': 'Where the list is',
    'items.id': "The path of an entry's id",
    'items.title': 'Of its title',
    'items.url': 'Of its link',
    'items.at': 'Of its time',
    'items.detail': 'Of its text',
    figures: 'For `json` or `mcp`: labels, and the paths of numbers to compare with the last run',
    command: 'For `command`: the program and its arguments',
    env: 'For `command`: variables to add',
    server: "For `mcp`: written as one of an agent's servers",
    tool: "For `mcp`: the tool's name",
    arguments: 'For `mcp`: text values, or JSON in quotes',
    pool: 'For a program: the workers that run it, `default` if left out. Part of the policy',
    sandbox: 'For a program: its [sandbox](sandbox.md), or `false` for none. Part of the policy',
    executor: 'For `task`: a key of `executors`',
    goal: 'For `task`: what it is to find out',
  }),

  ...under('fromChat', {
    '': 'What a routine that is asked for in chat may read, and where [links](links.md#which-links) that no member wrote may lead. Part of the policy.',
    allow: 'Hosts such as `example.com` or `*.example.com`, or addresses',
    github: 'A token that such routines may use',
    'github.token': 'A reference to it',
    'github.repos': 'For which repositories: `owner/name` or `owner/*`',
    'github.who': 'The people or roles whose routines may use it',
  }),

  tools:
    'The read-only [MCP tools](links.md#mcp-tools) that the model may call. Part of the policy.',
  ...under('tools.NAME', {
    '': 'Up to 60 of `A-Z`, `a-z`, `0-9`, `_` and `-`. The model sees it as `mcp_NAME`',
    description: 'What the model is told of it',
    server: "Written as one of an agent's servers",
    tool: "The server's name for it, if that is not `NAME`",
    parameters: 'The arguments that the model fills in',
    'parameters.NAME': 'The description of a string, or the keys below',
    'parameters.NAME.type': 'An `array` holds strings',
    'parameters.NAME.description': 'What the model is told of it',
    'parameters.NAME.enum': 'The only values that a string may have',
    'parameters.NAME.optional': 'Whether the model may leave it out',
    arguments: 'Those that are the same in every call: text values, or JSON in quotes',
    allow:
      'The people or roles who may use it, in a direct chat, or `anyone`. Left out, every member, anywhere',
    openWorld:
      'Whether [its arguments](links.md#arguments-after-outside-text) may reach somebody outside the team',
    pool: 'The workers that call it',
    sandbox: 'For a program: its [sandbox](sandbox.md), or `false` for none',
  }),
};
