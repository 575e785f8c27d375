import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  lists: { plain: '{list}、{item}', duration: '{list}{item}', offset: '{list}{item}' },
  units: {
    second: '{count}秒',
    minute: '{count}分钟',
    hour: '{count}小时',
    day: '{count}天',
    workday: '{count}个工作日',
    month: '{count}个月',
  },

  weekday: '{weekday, select, 1 {一} 2 {二} 3 {三} 4 {四} 5 {五} 6 {六} other {日}}',
  shortWeekday: '周{weekday, select, 1 {一} 2 {二} 3 {三} 4 {四} 5 {五} 6 {六} other {日}}',
  month: '{month}',
  dayOfMonth: '{day, plural, =-1 {最后一天} other {#日}}',
  lunarMonth:
    '{month, select, 1 {正} 2 {二} 3 {三} 4 {四} 5 {五} 6 {六} 7 {七} 8 {八} 9 {九} 10 {十} 11 {十一} other {腊}}',
  lunarDay: `{day, plural,
    =-1 {最后一天}
    =1 {初一} =2 {初二} =3 {初三} =4 {初四} =5 {初五}
    =6 {初六} =7 {初七} =8 {初八} =9 {初九} =10 {初十}
    =11 {十一} =12 {十二} =13 {十三} =14 {十四} =15 {十五}
    =16 {十六} =17 {十七} =18 {十八} =19 {十九} =20 {二十}
    =21 {廿一} =22 {廿二} =23 {廿三} =24 {廿四} =25 {廿五}
    =26 {廿六} =27 {廿七} =28 {廿八} =29 {廿九} other {三十}}`,
  nth: '第{n}个',
  nthLast: '{n, plural, =1 {最后一个} other {倒数第#个}}',

  date: '{month}月{day}日',
  dateWithYear: '{year}年{month}月{day}日',
  dateRange: '{from}至{to}',
  yesterday: '昨天 {clock}',
  today: '今天 {clock}',
  tomorrow: '明天 {clock}',
  day: '{date}（{weekday}）',
  inZone: '{time}（{zone}）',
  onDate: '{date}（{weekday}）{clock}',

  periods: {
    day: '{every, plural, =1 {每天} other {每{every}天的}}',
    week: '{every, plural, =1 {每周} other {每{every}周的}}',
    month: '{every, plural, =1 {每月} other {每{every}个月的}}',
    year: '{every, plural, =1 {每年} other {每{every}年的}}',
  },
  days: {
    weekdays: '周{weekdays}',
    mondayToFriday: '周一至周五',
    mondayToFridayInFull: '周一至周五',
    nthWeekday: '{nth}{weekdays}',
    nthWorkday: '{nth}工作日',
    date: '{month}月{day}',

    everyWorkday: '每个工作日',
    everyWorkdayBut: '每个工作日（{weekdays}除外）',
    daily: '{every, plural, =1 {每天} other {每{every}天}}',
    weekly: '每{weekdays}',
    fortnightly: '每2周的{weekdays}',
    onWeekdays: '{period}{weekdays}',
    ofPeriod: '{period}{days}',
    ofMonths: '{period}{months}月{days}',
    ofLunarMonths: '每年农历{months}月{days}',
    ofEveryLunarMonth: '农历每月{days}',
    onSolarTerm: '{period}{term}',
    onDates: '{period}{dates}',
    onceOnDates: '{dates}',
    before: '{days}的前{offset}',
    after: '{days}的后{offset}',
  },

  interval: '每隔{duration}',
  atTimes: '{times}',
  timeRange: '{from}至{to}',
  throughRanges: '{ranges} {interval}',
  onCron: '按 cron "{expression}"',
  workdaysOnly: '{repeat}（仅工作日）',
  except: '{repeat}（{dates}除外）',
  until: '{repeat}（到{end}为止）',

  missingCalendar:
    '我还没有{year}年的节假日和调休安排，工作日暂按周一至周五算。可以升级 Onduty，或在 employee.yaml 的 calendar 里补上。',
  holidays: {
    "New Year's Day": '元旦',
    'Spring Festival': '春节',
    'Tomb-sweeping Day': '清明',
    'Labour Day': '劳动节',
    'Dragon Boat Festival': '端午',
    'Mid-autumn Festival': '中秋',
    'National Day': '国庆节',
    'Anti-Fascist 70th Day': '中国人民抗日战争暨世界反法西斯战争胜利70周年纪念日',
  },
};
