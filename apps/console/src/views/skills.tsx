import { call } from '../api/client.js';
import { useList, useViewer } from '../api/hooks.js';
import type { Skill } from '../api/routes.js';
import { listed, t } from '../language.js';
import { Actions } from '../parts/actions.js';
import { Page, Rows } from '../parts/page.js';
import { Empty, Loaded, Note } from '../parts/states.js';
import { Fact, Facts, Text, useNames, Verbatim, When, Why } from '../parts/text.js';

export function Skills() {
  const { name } = useViewer();
  const read = useList(['skills'], (access, query) => call(access, 'GET /skills', { query }));

  return (
    <Page title={t.views.skills()} lede={t.skills.lede({ name })}>
      <Loaded read={read}>
        {(skills) => (
          <>
            {skills.length === 0 && (
              <Empty icon="skills" title={t.skills.empty()}>
                {t.skills.emptyHint({ name })}
              </Empty>
            )}
            {Object.entries(t.skills.sources).map(([source, title]) => (
              <Rows
                key={source}
                title={title()}
                items={skills.filter((skill) => skill.source === source)}
              >
                {(skill) => <SkillRow skill={skill} />}
              </Rows>
            ))}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function SkillRow({ skill }: { skill: Skill }) {
  const { id, name, source, description, instructions, files, keywords, savedAt } = skill;
  const { oversees } = useViewer();
  const nameOf = useNames();
  return (
    <div className="split">
      <div>
        <strong>{name}</strong>
        <p>
          <Text>{description}</Text>
        </p>
        {skill.shadowed && <Note tone="warn">{t.skills.shadowed()}</Note>}
        <details>
          <summary>{t.skills.wholeText()}</summary>
          <Verbatim>{instructions}</Verbatim>
          <Facts>
            <Fact name={t.skills.keywords()}>{keywords.length > 0 && listed(keywords)}</Fact>
            <Fact name={t.skills.files()}>{files.length > 0 && listed(files)}</Fact>
          </Facts>
        </details>
        <p className="meta">
          {savedAt === null ? (
            <span>{t.skills.editInFolder()}</span>
          ) : (
            <>
              <span>{nameOf(skill.proposedBy)}</span>
              <When at={savedAt} />
              <Why id={id} />
            </>
          )}
        </p>
      </div>
      <Actions
        choices={[
          oversees &&
            source === 'chat' && {
              label: t.skills.remove(),
              look: 'subtle',
              ask: { question: t.skills.removeQuestion() },
              run: (access) => call(access, 'DELETE /skills/{name}', { params: { name } }),
            },
        ]}
      />
    </div>
  );
}
