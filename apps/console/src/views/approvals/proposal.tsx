import { asWritten } from '@onduty/kernel/as-written';
import type { ConsoleApproval } from '../../api/routes.js';
import { useViewer } from '../../api/hooks.js';
import { listed, t } from '../../language.js';
import { unmasked } from '../../parts/pieces.js';
import { Badge, Note } from '../../parts/states.js';
import { Fact, Facts, Quote, useNames, Value, Verbatim, type Namer } from '../../parts/text.js';
import { momentOf } from '../../time.js';
import { levelOf } from '../levels.js';
import { Changes } from '../policy/changes.js';
import { ProposedChanges } from '../policy/proposed.js';

type ConsoleProposal = ConsoleApproval['proposal'];
type SkillProposal = Extract<ConsoleProposal, { kind: 'skill' }>;
type Work = Extract<ConsoleProposal, { kind: 'work' }>['work'][number];

export function titleOf(proposal: ConsoleProposal, nameOf: Namer): string {
  switch (proposal.kind) {
    case 'work':
      return unmasked(proposal.title);
    case 'call':
      return unmasked(t.approvals.call({ tool: proposal.call.tool }));
    case 'program':
      return unmasked(t.approvals.program({ name: proposal.from }));
    case 'message':
      return t.common.writeTo({ name: nameOf(proposal.to) });
    case 'reminder':
      return t.approvals.setAReminder();
    case 'memory':
      return t.approvals.changeMemory();
    case 'skill':
      return skillTitle(proposal);
    case 'policy':
      return t.approvals.changeThePolicy();
    case 'routine':
      return unmasked(
        proposal.schedule
          ? t.approvals.setUpRoutine({ title: proposal.title })
          : t.approvals.changeRoutine({ title: proposal.title }),
      );
  }
}

function skillTitle({ name, text }: SkillProposal): string {
  if (!text) return t.skills.proposal.remove({ name });
  return text.replaces ? t.skills.proposal.replace({ name }) : t.skills.proposal.add({ name });
}

interface ProposalProps {
  proposal: ConsoleProposal;
  /** Only while it waits. */
  approvalId?: string;
}

/** Exactly what will run. Nothing here is ever cut short. */
export function Proposal({ proposal, approvalId }: ProposalProps) {
  const { name } = useViewer();
  const nameOf = useNames();

  switch (proposal.kind) {
    case 'work':
      return (
        <>
          {proposal.work.map((work, index) => (
            <WorkFacts key={index} work={work} heading={proposal.title} />
          ))}
          {proposal.resultTo && (
            <Facts>
              <Fact name={t.approvals.resultGoesTo()}>{proposal.resultTo}</Fact>
            </Facts>
          )}
          {proposal.context.length > 0 && (
            <Facts>
              <Fact name={t.approvals.alsoTold()}>
                {proposal.context.map((text, index) => (
                  <Quote key={index}>{text}</Quote>
                ))}
              </Fact>
            </Facts>
          )}
          {proposal.mayRepeat && <MayRepeat />}
        </>
      );
    case 'call':
      return (
        <>
          <Facts>
            <Fact name={t.approvals.forTheTask()}>{proposal.title}</Fact>
            <Fact name={t.approvals.tool()}>{proposal.call.tool}</Fact>
            <Fact name={t.approvals.arguments()}>
              <Verbatim>{proposal.call.arguments}</Verbatim>
            </Fact>
          </Facts>
          {proposal.mayRepeat && <MayRepeat />}
        </>
      );
    case 'program':
      return (
        <Facts>
          <Fact name={t.approvals.inTheseWords()}>
            <Verbatim>{proposal.text}</Verbatim>
          </Fact>
        </Facts>
      );
    case 'message':
      return (
        <Facts>
          <Fact name={t.approvals.recipient()}>{nameOf(proposal.to)}</Fact>
          <Fact name={t.approvals.inTheseWords()}>{proposal.text}</Fact>
        </Facts>
      );
    case 'reminder':
      return (
        <Facts>
          <Fact name={t.approvals.for()}>{proposal.to === null ? name : nameOf(proposal.to)}</Fact>
          <Fact name={t.approvals.about()}>{proposal.text}</Fact>
          <Fact name={t.common.when()}>{momentOf(proposal.dueAt)}</Fact>
          <Fact name={t.approvals.repeats()}>{proposal.repeats}</Fact>
          <Fact name={t.approvals.chased()}>{proposal.chases && t.approvals.untilConfirmed()}</Fact>
          <Fact name={t.approvals.every()}>{proposal.chasesEvery}</Fact>
        </Facts>
      );
    case 'memory':
      return (
        <Facts>
          <Fact name={t.approvals.remember()}>{proposal.remember}</Fact>
          <Fact name={t.common.forget()}>{proposal.forget}</Fact>
        </Facts>
      );
    case 'skill':
      return proposal.text && <SkillFacts {...proposal.text} />;
    case 'policy':
      if (!proposal.changes) return <p className="quiet">{t.approvals.changesHidden()}</p>;
      return approvalId === undefined ? (
        <Changes changes={proposal.changes} />
      ) : (
        <ProposedChanges changes={proposal.changes} approvalId={approvalId} />
      );
    case 'routine':
      return (
        <Facts>
          <Fact name={t.common.when()}>{proposal.schedule}</Fact>
          <Fact name={t.approvals.settings()}>
            <Value value={asWritten(JSON.parse(proposal.json))} />
          </Fact>
        </Facts>
      );
  }
}

function MayRepeat() {
  return <Note tone="warn">{t.approvals.mayRepeat()}</Note>;
}

function SkillFacts({ description, instructions, keywords }: NonNullable<SkillProposal['text']>) {
  return (
    <>
      <Facts>
        <Fact name={t.common.when()}>{description}</Fact>
        <Fact name={t.skills.wholeText()}>{instructions}</Fact>
        <Fact name={t.skills.keywords()}>{keywords.length > 0 && listed(keywords)}</Fact>
      </Facts>
      <p className="quiet">{t.skills.proposal.reach()}</p>
    </>
  );
}

function WorkFacts({ work, heading }: { work: Work; heading: string }) {
  const { title, executor, operations, level, goal, definitionOfDone, rollback } = work;
  return (
    <Facts>
      <Fact name={t.approvals.step()}>{title !== heading && title}</Fact>
      <Fact name={t.approvals.runs()}>
        {operations.map(({ name, description }) => (
          <p key={name}>
            <code>
              {executor} › {unmasked(name)}
            </code>{' '}
            {description}
          </p>
        ))}
      </Fact>
      <Fact name={t.common.goal()}>{goal ?? title}</Fact>
      <Fact name={t.common.doneWhen()}>{definitionOfDone}</Fact>
      <Fact name={t.common.wayBack()}>{rollback ?? t.approvals.noneWasGiven()}</Fact>
      <Fact name={t.common.risk()}>
        <Badge status={levelOf(level)} />
      </Fact>
    </Facts>
  );
}
