export function figure(value) {
  const precision = value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString('en', precision);
}

export function show(what, value, unit = '', remark = '') {
  const line = `  ${what.padEnd(60)}${figure(value).padStart(10)} ${unit.padEnd(6)}${remark}`;
  console.log(line.trimEnd());
}

/** A miss fails the run. */
export function check(what, value, unit, limit) {
  const reached = value <= limit;
  show(what, value, unit, `at most ${limit}: ${reached ? 'reached' : 'MISSED'}`);
  if (!reached) process.exitCode = 1;
}

export async function secondsFor(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}
