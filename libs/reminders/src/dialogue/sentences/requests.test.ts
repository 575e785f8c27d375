import { expect, it } from 'vitest';
import { rows, setBy } from './sentences.fixture.js';

it.each(
  rows(`
    农历三月初三提醒我给外婆打电话 | 给外婆打电话 @ 04-09 09:00
    腊月二十三晚上提醒我买灶糖 | 买灶糖 @ 30 20:00
    大年初二早上八点提醒我回娘家 | 回娘家 @ 02-07 08:00
    大年三十下午提醒我贴春联 | 贴春联 @ 02-05 15:00
    中秋节前三天提醒我寄月饼 | 寄月饼 @ 09-12 09:00
    七夕当天中午提醒我订花 | 订花 @ 08-08 12:00
    清明节提醒我扫墓 | 扫墓 @ 04-05 09:00
    每年冬至提醒我包饺子 | 包饺子 @ 12-22 09:00, 2028-12-21 …
    每年重阳节上午十点提醒我看爷爷 | 看爷爷 @ 10-08 10:00, 2028-10-26 …
    每月初一和十五早上七点提醒我上香 | 上香 @ 08 07:00, 22, 02-06, 20 …
    每逢初一十五早上8点提醒我吃素 | 吃素 @ 08 08:00, 22, 02-06 …
    农历每月十五提醒我吃素 | 吃素 @ 22 09:00, 02-20 …
    每年除夕提醒我发红包 | 发红包 @ 02-05 09:00, 2028-01-25 …
    我妈生日是农历五月初八，提前一周提醒我 | 我妈生日是农历五月初八 @ 06-05 09:00
    提醒我元宵节晚上七点看灯会 | 看灯会 @ 02-20 19:00
    腊八提醒我煮粥 | 煮粥 @ 15 09:00
    阴历7月15日提醒我烧纸 | 烧纸 @ 08-16 09:00
    remind me on Chinese New Year's Eve at 8pm to call grandma | call grandma @ 02-05 20:00
    remind me a week before the Mid-Autumn Festival to order mooncakes | order mooncakes @ 09-08 09:00
    小年提醒我扫房
    闰五月初五提醒我过生日
  `),
)('lunar dates and festivals: %s', (sentence, reminders) => {
  expect(setBy(sentence, reminders)).toEqual(reminders);
});

it.each(
  rows(`
    the review is on Thursday at 2pm, give me a nudge 15 minutes before | the review is on Thursday at 2pm @ 07 13:45
    my passport expires on June 30, remind me a month ahead | my passport expires on June 30 @ 05-30 09:00
    remind me 2 days before March 10 to buy a gift | buy a gift @ 03-08 09:00
    remind me an hour before my 4pm interview tomorrow | my 4pm interview tomorrow @ 06 15:00
    standup is every weekday at 9:30, remind me 5 minutes before | standup is every weekday at 9:30 @ 06 09:25, 07, 08, 11 …
    rent is due on the 1st of every month, remind me 3 days before | rent is due on the 1st of every month @ 29 09:00, 02-26 …
    I have a call at 3pm. Remind me 10 minutes early | I have a call at 3pm @ 05 14:50
    the exam is on Jan 20, remind me the night before to sleep early | the exam is on Jan 20, sleep early @ 19 20:00
    remind me at 5pm to leave 10 minutes early | leave 10 minutes early @ 05 17:00
    the call moved from 2pm to 4pm, remind me an hour before | the call moved from 2pm to 4pm @ 05 15:00
    train at 7:15am tomorrow, wake me 90 minutes before | train at 7:15am tomorrow @ 06 05:45
    明天下午三点面试，提前半小时提醒我 | 明天下午三点面试 @ 06 14:30
    15号凌晨一点的航班，早三个钟头提醒我 | 15号凌晨一点的航班 @ 14 22:00
    后天早上八点的高铁，提前一个半小时叫我 | 后天早上八点的高铁 @ 07 06:30
    每月15号还房贷，提前两天提醒我 | 每月15号还房贷 @ 13 09:00, 02-13 …
    2月14号结婚纪念日，提前一天晚上八点提醒我买花 | 2月14号结婚纪念日，买花 @ 02-13 20:00
    下午四点开会前十分钟提醒我打印材料 | 下午四点开会，打印材料 @ 05 15:50
    提前三天提醒我，1月20号要交论文 | 要交论文 @ 17 09:00
    周四两点到四点培训，提前十分钟提醒我 | 周四两点到四点培训 @ 07 13:50
    下午三点提醒我提前十分钟到会议室 | 提前十分钟到会议室 @ 05 15:00
    报名3月1号截止，提前一周提醒我 | 报名3月1号截止 @ 02-22 09:00
    My flight is Friday at 7:40pm. Remind me 3 hours ahead to leave | My flight is Friday at 7:40pm, leave @ 08 16:40
    remind me an hour before the meeting
  `),
)('a lead before an event: %s', (sentence, reminders) => {
  expect(setBy(sentence, reminders)).toEqual(reminders);
});

it.each(
  rows(`
    if it snows, remind me tomorrow at 7am to leave early | if it snows, leave early @ 06 07:00
    remind me at 4pm to chase Sam if he has not replied by 3 | chase Sam if he has not replied by 3 @ 05 16:00
    remind me at 4 if the build is still red | if the build is still red @ 05 16:00
    if it rains tomorrow, remind me at 8am to take the car | if it rains, take the car @ 06 08:00
    remind me every day at 6pm to water the lawn unless it has rained | water the lawn unless it has rained @ 05 18:00, 06 …
    如果明天下雨，早上八点提醒我带伞 | 如果下雨，带伞 @ 06 08:00
    要是客户还没回复，下午四点提醒我打电话 | 要是客户还没回复，打电话 @ 05 16:00
    假如样品到了，周四十点提醒我检测 | 假如样品到了，检测 @ 07 10:00
    快递没到的话明天提醒我催一下 | 快递没到的话，催一下 @ 06 09:00
  `),
)('a condition: %s', (sentence, reminders) => {
  expect(setBy(sentence, reminders)).toEqual(reminders);
});

it.each(
  rows(`
    remind me at 3pm to tell Sam the meeting is on Friday | tell Sam the meeting is on Friday @ 05 15:00
    remind me at 11am to move the standup to Thursday | move the standup to Thursday @ 05 11:00
    remind me tomorrow to ask Kim whether 3pm works | ask Kim whether 3pm works @ 06 09:00
    remind me every evening to plan tomorrow | plan tomorrow @ 05 18:00, 06 …
    remind me every Friday at 4pm to plan next week | plan next week @ 08 16:00, 15 …
    remind me at 4pm to submit the form, the deadline is at 5 | submit the form, the deadline is at 5 @ 05 16:00
    remind me to leave at 4, the train goes at 5 | leave, the train goes at 5 @ 05 16:00
    remind me at 2pm not to eat the cake | not to eat the cake @ 05 14:00
    remind me at 2pm to set up a daily backup | set up a daily backup @ 05 14:00
    remind me on Friday to buy 3 tickets for the 8pm show | buy 3 tickets for the 8pm show @ 08 09:00
    remind me at 2pm to say there's no standup tomorrow | say there's no standup tomorrow @ 05 14:00
    remind me at 2pm to set the backup to run every 6 hours | set the backup to run every 6 hours @ 05 14:00
    on Thursday remind me to book a room for 3 nights | book a room for 3 nights @ 07 09:00
    remind me at 7am to stretch every day | stretch @ 06 07:00, 07 …
    remind me at 11am to move Friday's 3pm review | move Friday's 3pm review @ 05 11:00
    remind me at 6pm to knock 3 times | knock 3 times @ 05 18:00
    remind me every Monday at 9 to send the report, it's due at noon | send the report, it's due at noon @ 11 09:00, 18 …
    remind me at 3pm to stop the weekly sync invite | stop the weekly sync invite @ 05 15:00
    remind me at 1pm to remind Bob about Friday | remind Bob about Friday @ 05 13:00
    remind me every day at 7am to run for 30 minutes | run for 30 minutes @ 06 07:00, 07 …
    明天提醒我告诉小李三点开会 | 告诉小李三点开会 @ 06 09:00
    下午两点提醒我把周会改到周四 | 把周会改到周四 @ 05 14:00
    每周五下午提醒我写本周总结 | 写本周总结 @ 08 15:00, 15 …
    每天晚上九点提醒我准备明天的衣服 | 准备明天的衣服 @ 05 21:00, 06 …
    每天八点提醒我吃药，一次两片 | 吃药，一次两片 @ 06 08:00, 07 …
    每天八点提醒我吃药，不要空腹 | 吃药，不要空腹 @ 06 08:00, 07 …
    下午三点提醒我取消明天的闹钟 | 取消明天的闹钟 @ 05 15:00
    五点提醒我去拿快递，六点驿站关门 | 去拿快递，六点驿站关门 @ 05 17:00
    两点提醒我出发，三点的火车 | 出发，三点的火车 @ 05 14:00
    中午提醒我问问他为什么没来 | 问问他为什么没来 @ 05 12:00
    明天提醒我申请连续三天的年假 | 申请连续三天的年假 @ 06 09:00
    晚上八点提醒我还花呗 | 还花呗 @ 05 20:00
    下午四点提醒我交表，明天放假 | 交表，明天放假 @ 05 16:00
    晚上八点提醒我别熬夜 | 别熬夜 @ 05 20:00
    三点半提醒我取快递，取件码 8-3-2046 | 取快递，取件码 8-3-2046 @ 05 15:30
    anyway, remind me at 4 to sign | sign @ 05 16:00
    提醒我下午五点请假 | 请假 @ 05 17:00
  `),
)('words of the reminder itself: %s', (sentence, reminders) => {
  expect(setBy(sentence, reminders)).toEqual(reminders);
});

it.each(
  rows(`
    remind me at 2 to call the bank, at 4 to pay Sam and at 6 to leave | call the bank @ 05 14:00 | pay Sam @ 05 16:00 | leave @ 05 18:00
    remind me tomorrow at 9 to send the deck. Also remind me on Friday to bill them | send the deck @ 06 09:00 | bill them @ 08 09:00
    it would be great if you could remind me at 5 to go | go @ 05 17:00
    I keep forgetting things. Remind me at 3pm to call Sam | call Sam @ 05 15:00
    remind me at noon to eat. Thanks, you are a lifesaver | eat @ 05 12:00
    Two things: remind me at 3 to pack and at 5 to go | pack @ 05 15:00 | go @ 05 17:00
    remind me tomorrow at 7pm to eat and at 9 to read | eat @ 06 19:00 | read @ 06 21:00
    remind me at 8am tomorrow to take the pill and again at 8pm | take the pill @ 06 08:00 | take the pill @ 06 20:00
    下午三点提醒我开会，五点接孩子 | 开会 @ 05 15:00 | 接孩子 @ 05 17:00
    明早八点提醒我吃药，然后十点提醒我交表 | 吃药 @ 06 08:00 | 交表 @ 06 10:00
    提醒我下午三点签协议、晚上七点取西装 | 签协议 @ 05 15:00 | 取西装 @ 05 19:00
    最近老忘事。晚上九点提醒我锁门 | 锁门 @ 05 21:00
    下午三点提醒我取快递，谢谢啦，今天太忙了 | 取快递 @ 05 15:00
    九点提醒我交表，十点开会
    六点提醒我炖汤，再过一个小时提醒我关火
    上班的日子，七点提醒我带工牌
    remind me at 3 to call Sam. Also, why did sales drop?
    remind me at 3 to call Sam, and again 10 minutes later
    remind me at 3 to call Sam, or maybe 4
    I fly on Friday, remind me at 9pm to pack
    明天要出差，晚上八点提醒我收拾行李
  `),
)('several things in one message: %s', (sentence, reminders) => {
  expect(setBy(sentence, reminders)).toEqual(reminders);
});

it.each(
  rows(`
    please don't remind me at 7 tomorrow
    I no longer need you to remind me every morning to stretch
    stop reminding me every day at 9 to log my hours
    there's no point in you remind me at 5 to go
    you shouldn't remind me on Sunday to work
    I don't want a reminder at 6am
    never remind me at midnight again
    did you remind me at 3pm to call Sam?
    weren't you supposed to remind me at 9 to pay?
    Sam promised to remind me at 5 to lock up
    my calendar should remind me tomorrow at 8
    I asked Kim to remind me on Friday to pay
    she wrote: remind me at 4pm to call the bank
    Bob said, remind me at 4 to leave
    how do you say "remind me at 5pm to lock up" in German?
    "remind me at 5pm to lock up" is what I typed
    for example, remind me at 9 to stretch
    what happens if I say remind me at 3 to eat
    I already set a reminder for 5pm
    the alarm at 7am was too loud
    thanks for the reminder at 3pm
    remind me what happened on Friday
    remind me at 3 to jump off a cliff, just kidding
    can Siri remind me at 6 to buy milk?
    I'll remind myself at 5 to go
    from tomorrow you can stop, no more reminding me at 8 to run
    明天早上不用叫我起床了
    从明天起别再每天提醒我打卡
    周末就别提醒我开会了
    你昨天为啥九点才提醒我交表
    你是不是三点提醒我开会来着
    你明天八点会提醒我吃药吗
    我妈每天七点提醒我吃早饭
    秘书会在下午两点提醒我开会
    小王说三点提醒我交表
    他说：明天九点提醒我签字
    比如下午三点提醒我喝水
    “五点提醒我锁门”用英语怎么说
    早上七点提醒我打电话是什么意思
    三点提醒我开会了吗
    每天早上提醒我背书太烦了
    我已经定了七点的闹钟
    早上七点的闹钟太吵了
    谁让你六点提醒我起床的
    why do you keep reminding me at 5pm to go home?
    九点提醒我开会的是你还是钉钉？
    后天十点提醒我交房租？用不着，我记得住
    多亏你三点提醒我开会
    小李，下午四点记得提醒我签字
    Sam, remind me at 4 to sign
  `),
)('not a request: %s', (sentence, reminders) => {
  expect(setBy(sentence, reminders)).toEqual(reminders);
});
