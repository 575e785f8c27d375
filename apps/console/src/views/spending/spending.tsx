import { useState } from 'react';
import { useRead, useViewer } from '../../api/hooks.js';
import type { Spending as Figures } from '../../api/routes.js';
import { locale, t } from '../../language.js';
import { Page, Section } from '../../parts/page.js';
import { Empty, Loaded } from '../../parts/states.js';
import { Fact, Facts } from '../../parts/text.js';
import { budgetOf } from '../policy/in-force.js';
import { Chart } from './chart.js';
import { amountOf, CAUSES, dateLabel, totalOf, type Day, type Measure } from './measures.js';

const PERIODS = [7, 30, 90];
const MEASURES: Measure[] = ['tokens', 'money'];

export function Spending() {
  const { name } = useViewer();
  const [days, setDays] = useState(30);
  const [measure, setMeasure] = useState<Measure>('tokens');
  return (
    <Page title={t.views.spending()} lede={t.spending.lede({ name })}>
      <div className="heading choices">
        <Choices
          name={t.spending.period()}
          options={PERIODS}
          chosen={days}
          onChoose={setDays}
          labelOf={(count) => t.spending.days({ count })}
        />
        <Choices
          name={t.spending.measure()}
          options={MEASURES}
          chosen={measure}
          onChoose={setMeasure}
          labelOf={(one) => t.spending.measures[one]()}
        />
      </div>
      <Loaded read={useRead('GET /spending', { query: { days } })}>
        {(figures) =>
          totalOf(figures.days, measure) > 0 ? (
            <Report figures={figures} measure={measure} />
          ) : (
            <Empty icon="spending" title={t.spending.empty()}>
              {t.spending.emptyHints[measure]()}
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

interface ChoicesProps<Option> {
  name: string;
  options: Option[];
  chosen: Option;
  labelOf: (option: Option) => string;
  onChoose: (option: Option) => void;
}

function Choices<Option extends string | number>({
  name,
  options,
  chosen,
  labelOf,
  onChoose,
}: ChoicesProps<Option>) {
  return (
    <div className="buttons" role="group" aria-label={name}>
      {options.map((option) => (
        <button
          key={option}
          className={option === chosen ? 'primary' : undefined}
          aria-pressed={option === chosen}
          onClick={() => onChoose(option)}
        >
          {labelOf(option)}
        </button>
      ))}
    </div>
  );
}

function Report({
  figures: { days, budget, timezone },
  measure,
}: {
  figures: Figures;
  measure: Measure;
}) {
  return (
    <>
      <div className="card stack">
        <Chart days={days} measure={measure} />
        <ByCause days={days} measure={measure} />
      </div>
      <Facts>
        <Fact name={t.spending.today()}>{amountOf(totalOf(days.slice(-1), measure), measure)}</Fact>
        <Fact name={t.spending.budget()}>{budgetOf(budget)}</Fact>
        <Fact name={t.spending.timezone()}>{timezone}</Fact>
      </Facts>
      <Section title={t.spending.byDay()}>
        <ByDay days={days} measure={measure} />
      </Section>
    </>
  );
}

/** It is also the chart's legend. */
function ByCause({ days, measure }: { days: Day[]; measure: Measure }) {
  const total = totalOf(days, measure);
  return (
    <table className="figures" aria-label={t.spending.byCause()}>
      <thead>
        <tr>
          <th scope="col">{t.spending.cause()}</th>
          <th scope="col">{t.spending.measures[measure]()}</th>
          <th scope="col">{t.spending.share()}</th>
        </tr>
      </thead>
      <tbody>
        {CAUSES.map((cause) => {
          const amount = totalOf(days, measure, cause);
          return (
            <tr key={cause}>
              <th scope="row">
                <span className={`swatch ${cause}`} />
                {t.spending.causes[cause]()}
              </th>
              <td>{amountOf(amount, measure)}</td>
              <td>{(amount / total).toLocaleString(locale(), { style: 'percent' })}</td>
            </tr>
          );
        })}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{t.spending.total()}</th>
          <td>{amountOf(total, measure)}</td>
          <td />
        </tr>
      </tfoot>
    </table>
  );
}

function ByDay({ days, measure }: { days: Day[]; measure: Measure }) {
  const title = t.spending.byDay();
  return (
    <div className="card scrolls" role="group" aria-label={title} tabIndex={0}>
      <table className="figures" aria-label={title}>
        <thead>
          <tr>
            <th scope="col">{t.spending.day()}</th>
            <th scope="col">{t.spending.total()}</th>
            {CAUSES.map((cause) => (
              <th key={cause} scope="col">
                {t.spending.causes[cause]()}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {days
            .filter(({ spent }) => spent[measure] > 0)
            .toReversed()
            .map(({ date, spent, byCause }) => (
              <tr key={date}>
                <th scope="row">{dateLabel(date)}</th>
                <td>{amountOf(spent[measure], measure)}</td>
                {CAUSES.map((cause) => (
                  <td key={cause}>{amountOf(byCause[cause][measure], measure)}</td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
