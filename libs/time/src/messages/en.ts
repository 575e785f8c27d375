export const en = {
  /** Each adds one item to a list. */
  lists: {
    plain: '{list}{isLast, select, true { and } other {, }}{item}',
    duration: '{list} {item}',
    offset: '{list}{isLast, select, true { and } other {, }}{item}',
  },
  units: {
    second: '{count} {count, plural, one {second} other {seconds}}',
    minute: '{count} {count, plural, one {minute} other {minutes}}',
    hour: '{count} {count, plural, one {hour} other {hours}}',
    day: '{count} {count, plural, one {day} other {days}}',
    workday: '{count} {count, plural, one {workday} other {workdays}}',
    month: '{count} {count, plural, one {month} other {months}}',
  },

  weekday:
    '{weekday, select, 1 {Monday} 2 {Tuesday} 3 {Wednesday} 4 {Thursday} 5 {Friday} 6 {Saturday} other {Sunday}}',
  shortWeekday: '{weekday, select, 1 {Mon} 2 {Tue} 3 {Wed} 4 {Thu} 5 {Fri} 6 {Sat} other {Sun}}',
  month:
    '{month, select, 1 {Jan} 2 {Feb} 3 {Mar} 4 {Apr} 5 {May} 6 {Jun} 7 {Jul} 8 {Aug} 9 {Sep} 10 {Oct} 11 {Nov} other {Dec}}',
  dayOfMonth: '{day, selectordinal, =-1 {last day} one {#st} two {#nd} few {#rd} other {#th}}',
  lunarMonth: '{month, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}',
  lunarDay: '{day, selectordinal, =-1 {last day} one {#st} two {#nd} few {#rd} other {#th}}',
  nth: '{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}',
  nthLast:
    '{n, selectordinal, =1 {last} one {#st last} two {#nd last} few {#rd last} other {#th last}}',

  date: '{day} {month}',
  dateWithYear: '{day} {month} {year}',
  dateRange: '{from} to {to}',
  yesterday: 'yesterday at {clock}',
  today: 'today at {clock}',
  tomorrow: 'tomorrow at {clock}',
  day: '{weekday} {date}',
  inZone: '{time} ({zone})',
  onDate: 'on {weekday} {date} at {clock}',

  /** The `period` of the messages under `days`. */
  periods: {
    day: '{every, plural, =1 {every day} =2 {every other day} other {every {every} days}}',
    week: '{every, plural, =1 {every week} =2 {every other week} other {every {every} weeks}}',
    month: '{every, plural, =1 {every month} =2 {every other month} other {every {every} months}}',
    year: '{every, plural, =1 {every year} =2 {every other year} other {every {every} years}}',
  },
  days: {
    weekdays: '{weekdays}',
    mondayToFriday: 'weekday',
    mondayToFridayInFull: 'Monday, Tuesday, Wednesday, Thursday and Friday',
    nthWeekday: '{nth} {weekdays}',
    nthWorkday: '{nth} workday',
    date: 'the {day} of {month}',

    everyWorkday: 'every workday',
    everyWorkdayBut: 'every workday but {weekdays}',
    daily: '{every, plural, =1 {every day} =2 {every other day} other {every {every} days}}',
    weekly: 'every {weekdays}',
    fortnightly: 'every other {weekdays}',
    onWeekdays: '{period} on {weekdays}',
    ofPeriod: '{hasOffset, select, true {} other {on }}the {days} of {period}',
    ofMonths: '{period} on the {days} of {months}',
    ofLunarMonths: '{period} on the {days} of the {months} lunar month',
    ofEveryLunarMonth: '{hasOffset, select, true {} other {on }}the {days} of every lunar month',
    onSolarTerm: '{period} on {term}',
    onDates: '{period} on {dates}',
    onceOnDates: '{hasOffset, select, true {} other {on }}{dates}',
    before: '{offset} before {days}',
    after: '{offset} after {days}',
  },

  /** `unit` is set where the duration is exactly one of it. */
  interval:
    'every {unit, select, second {second} minute {minute} hour {hour} day {day} other {{duration}}}',
  atTimes: 'at {times}',
  timeRange: 'from {from} to {to}',
  throughRanges: '{ranges}, {interval}',
  onCron: 'on cron "{expression}"',
  workdaysOnly: '{repeat}, workdays only',
  except: '{repeat}, except {dates}',
  until: '{repeat} until {end}',

  missingCalendar:
    'I have no public holidays for {year}, so I count Monday to Friday as workdays. Update Onduty, or add the days under calendar in employee.yaml.',
  /** By the name that the calendar's data gives them. */
  holidays: {
    "New Year's Day": "New Year's Day",
    'Spring Festival': 'Spring Festival',
    'Tomb-sweeping Day': 'Tomb-sweeping Day',
    'Labour Day': 'Labour Day',
    'Dragon Boat Festival': 'Dragon Boat Festival',
    'Mid-autumn Festival': 'Mid-autumn Festival',
    'National Day': 'National Day',
    'Anti-Fascist 70th Day': 'Anti-Fascist 70th Day',
  },
} as const;
