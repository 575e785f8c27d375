import type { Asked, Refused } from '../api/routes.js';
import { t } from '../language.js';
import { Quote, Text, useNames } from '../parts/text.js';

/** Who asked for what, in a sentence and with its words. */
export function Request({ actor, asked }: { actor: string; asked: Asked }) {
  const { intention: wish, target, words } = asked;
  const nameOf = useNames();
  return (
    <>
      <p>
        <Text>
          {target === undefined
            ? t.why.turn.requested({ actor, wish })
            : t.why.turn.requestedOf({ actor, wish, target: nameOf(target) })}
        </Text>
      </p>
      {words && <Quote>{words}</Quote>}
    </>
  );
}

export function Refusals({ actor, refused }: { actor: string; refused: Refused[] }) {
  return refused.map(({ asked, reason }, index) => (
    <div key={index} className="request">
      {asked && <Request actor={actor} asked={asked} />}
      <p className="side bad">
        <span>{t.approvals.reason()}</span>
        <Text>{`“${reason}”`}</Text>
      </p>
    </div>
  ));
}
