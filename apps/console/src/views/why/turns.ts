import type { Action, ApprovalAnswer, EventData, LogEvent, Origin } from '@onduty/events';
import { counted, listed, t, type Pair } from '../../language.js';
import { APPROVAL_STATUSES } from '../approvals/approvals.js';
import type { Cast, Telling } from './tell.js';

const INTENTIONS: Partial<Record<Action['type'], Pair>> = {
  SEND_MESSAGE: ['write a message', '发消息'],
  CREATE_COMMITMENT: ['set a reminder', '设置提醒'],
  UPDATE_COMMITMENT: ['change a reminder', '修改提醒'],
  CREATE_TASK: ['start a task', '启动任务'],
  UPDATE_TASK: ['act on a task', '处理任务'],
  REMEMBER: ['remember something', '记住一件事'],
  FORGET: ['forget something', '忘掉一件事'],
  REQUEST_APPROVAL: ['ask for an approval', '申请审批'],
  FOLLOW_UP: ['follow it up', '跟进'],
  CHANGE_POLICY: ['change the policy', '修改策略'],
  APPOINT_MANAGER: ['appoint a manager', '任命主管'],
  ISSUE_TOKEN: ['issue a token', '签发令牌'],
  REVOKE_TOKEN: ['revoke a token', '吊销令牌'],
  CREATE_ROUTINE: ['set up a routine', '建立例行事务'],
  CHANGE_ROUTINE: ['change a routine', '修改例行事务'],
  POST_BRIEF: ['post the brief', '发出简报'],
  RECALL_BRIEF: ['take back the brief', '撤回简报'],
  TELL_ASKER: ['say how the run went', '告知运行的结果'],
  TELL_KEEPER: ['report on the routine', '汇报例行事务的情况'],
  NOTIFY: ['send a notification', '发送通知'],
  CANCEL_NOTIFICATION: ['call off a notification', '取消通知'],
};

const ANSWERS: Record<ApprovalAnswer, Pair> = {
  approved: ['approve it', '同意'],
  rejected: ['reject it', '拒绝'],
  returned: ['send it back', '退回'],
};

/** Where an action's type says too little. */
function variantOf(action: Action): Pair | undefined {
  switch (action.type) {
    case 'SETTLE_APPROVAL':
      return ANSWERS[action.answer];
    case 'SET_PAUSED':
      return action.paused ? ['pause', '暂停'] : ['resume', '恢复'];
    case 'SETTLE_MESSAGE':
      return action.resend ? ['resend a message', '重发消息'] : ['dismiss a message', '放弃消息'];
    case 'CHANGE_ROUTINE':
      return action.change.kind === 'run' ? ['run a routine', '运行例行事务'] : undefined;
    default:
      return undefined;
  }
}

function intentionsOf(actions: Action[]): string {
  const intentions = actions.map((action) => {
    const known = variantOf(action) ?? INTENTIONS[action.type];
    return known ? t(...known) : action.type.toLowerCase().replaceAll('_', ' ');
  });
  return listed([...new Set(intentions)]) || t('do nothing', '不采取行动');
}

function actorOf(origin: Origin, { nameOf }: Cast): string {
  if ('person' in origin) return nameOf(origin.person);
  if (origin.kind === 'operator') return t('The administrator', '管理员');
  return origin.kind === 'watchdog' ? t('The watchdog', '看门狗') : t('A program', '某个程序');
}

/** From an input to its verdict, and who allowed what. */
export function tellTurn({ type, data, origin }: LogEvent, cast: Cast): Telling | undefined {
  const { name, nameOf } = cast;
  const actor = actorOf(origin, cast);

  switch (type) {
    case 'message.received':
      return { sentence: t(`${actor} wrote:`, `${actor} 说：`), quote: data.text, tone: 'busy' };
    case 'event.received':
    case 'watch.found':
    case 'meeting.near':
      return {
        sentence: t(`News came from ${data.from}:`, `收到来自 ${data.from} 的动态：`),
        quote: data.items.map(({ title }) => title).join('\n'),
        tone: 'busy',
      };
    case 'request.submitted': {
      const wish = intentionsOf(data.actions);
      return { sentence: t(`${actor} asked to ${wish}.`, `${actor} 请求${wish}。`), tone: 'busy' };
    }
    case 'config.submitted':
      return { sentence: t(`The folder of ${name} was applied.`, `${name} 的配置已提交。`) };
    case 'model.called':
      return tellCall(data, name);
    case 'decision.made': {
      if (data.by === 'api') return undefined;
      const plan = intentionsOf(data.actions);
      const sentence = t(`${name} decided to ${plan}.`, `${name} 决定${plan}。`);
      if (data.by === 'model') return { sentence, quote: data.reason };
      return { sentence, aside: t('By its rules, with no model', '依据规则，未调用模型') };
    }
    case 'input.set_aside':
      return {
        sentence: t('It could not be handled, and was set aside.', '无法处理，已搁置。'),
        quote: data.reason,
        tone: 'bad',
      };
    case 'verdict.reached':
      return tellVerdict(data);
    case 'limit.reached':
      return { sentence: t('A budget ran out.', '预算已用完。'), aside: data.limit, tone: 'warn' };
    case 'approval.requested': {
      const approvers = listed(data.approvers.map(nameOf), 'disjunction');
      return {
        sentence: t(`${name} asked ${approvers} to approve it.`, `${name} 请 ${approvers} 审批。`),
        aside: t(`Code ${data.code}`, `编号 ${data.code}`),
        tone: 'warn',
      };
    }
    case 'approval.settled': {
      const [tone, english, chinese] = APPROVAL_STATUSES[data.status];
      const sentence = data.by
        ? t(`${english} by ${nameOf(data.by)}.`, `${nameOf(data.by)} ${chinese}。`)
        : t(`${english}.`, `审批${chinese}。`);
      return { sentence, quote: data.comment, tone };
    }
    case 'policy.changed':
      return {
        sentence: t(
          `Version ${data.version} of the policy took effect.`,
          `第 ${data.version} 版策略生效。`,
        ),
        tone: 'good',
      };
    default:
      return undefined;
  }
}

function tellCall(call: EventData<'model.called'>, name: string): Telling {
  const { model, prompt, output, problem, spent } = call;
  const saw = prompt.map(({ text }) => text).join('\n\n');
  return {
    sentence: problem
      ? t(
          `${name} asked ${model}, and got nothing usable.`,
          `${name} 询问了 ${model}，但没有得到可用的结果。`,
        )
      : t(`${name} thought it over with ${model}.`, `${name} 借助 ${model} 思考。`),
    quote: problem,
    aside: t(counted(spent.tokens, 'token'), `${spent.tokens} token`),
    tone: problem ? 'warn' : 'plain',
    exhibits: [
      { name: t('What the model saw', '模型看到的内容'), text: saw },
      ...(output ? [{ name: t('What it proposed', '模型的提议'), text: output }] : []),
    ],
  };
}

function tellVerdict({ outcome, rule, policyVersion }: EventData<'verdict.reached'>): Telling {
  const aside = t(
    `Rule “${rule}”, policy version ${policyVersion}`,
    `规则“${rule}”，第 ${policyVersion} 版策略`,
  );
  switch (outcome) {
    case 'allowed':
      return { sentence: t('The policy allowed it.', '策略允许。'), aside };
    case 'needs_approval':
      return {
        sentence: t('The policy wanted an approval.', '策略要求先审批。'),
        aside,
        tone: 'warn',
      };
    case 'refused':
      return { sentence: t('The policy refused it.', '策略拒绝。'), aside, tone: 'bad' };
  }
}
