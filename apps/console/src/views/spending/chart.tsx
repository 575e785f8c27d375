import { locale, t } from '../../language.js';
import { amountOf, CAUSES, dateLabel, type Day, type Measure } from './measures.js';

const DATES_ON_AXIS = 4;

/** The least round figure that is no less, and whose half is round too. */
function roundedUp(amount: number): number {
  const unit = 10 ** Math.floor(Math.log10(amount));
  return ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= amount) ?? 10) * unit;
}

/** A picture of the tables below it, which have every figure. Some day must have cost something. */
export function Chart({ days, measure }: { days: Day[]; measure: Measure }) {
  const dearest = days.reduce((one, other) =>
    other.spent[measure] > one.spent[measure] ? other : one,
  );
  const top = roundedUp(dearest.spent[measure]);
  const gap = Math.ceil(days.length / DATES_ON_AXIS);
  const description = t.spending.chart({
    measure: t.spending.measures[measure](),
    date: dateLabel(dearest.date),
    amount: amountOf(dearest.spent[measure], measure),
  });
  return (
    <div className="chart" role="img" aria-label={description}>
      <div className="scale">
        {[top, top / 2, 0].map((amount) => (
          <span key={amount}>{amount.toLocaleString(locale(), { notation: 'compact' })}</span>
        ))}
      </div>
      <div className="bars">
        {days.map(({ date, spent, byCause }, index) => (
          <div key={date} title={`${dateLabel(date)}: ${amountOf(spent[measure], measure)}`}>
            {CAUSES.filter((cause) => byCause[cause][measure] > 0).map((cause) => (
              <span
                key={cause}
                className={`swatch ${cause}`}
                style={{ height: `${(100 * byCause[cause][measure]) / top}%` }}
              />
            ))}
            {(days.length - 1 - index) % gap === 0 && (
              <time dateTime={date}>{dateLabel(date)}</time>
            )}
          </div>
        ))}
      </div>
    </div>
  );
}
