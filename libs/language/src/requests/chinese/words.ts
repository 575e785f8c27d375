import { oneOf } from '../pattern.js';

export const ALARM = oneOf`闹钟, 闹铃, 闹表, 定时器, 计时器, 倒计时, 叫醒服务, 叫早`;
export const NOUN = oneOf`提醒(?:事项)?, ${ALARM}`;
/** These are reminders only when the person sets them. */
export const LOOSE_NOUN = oneOf`通知, 提示, 警报, 备忘录?, 定时, 计时, 铃`;
export const PRONOUN = oneOf`[这那](?:个|件|条)?(?:事[儿情]?)?, 它`;
export const A_BIT = oneOf`一下, 一声, 下(?![午周个星礼月班课楼单雨载])`;

export const REMIND = oneOf`提醒, 通知, 提示, 催促?, 叫醒, 唤醒, 喊醒, 吵醒`;
export const ME = oneOf`我们?, 咱们?, 俺`;
export const REMIND_ME = oneOf`(?<![的个])${REMIND}${A_BIT}?${ME}, 把我[叫喊弄]醒, [叫喊]我(?=起),
  (?:别|不要)让我(?:忘[记了掉]{0,2}|错过), (?:确保|让)我(?:记得|记住|不[会要]?忘记?)`;
/** These ask for a reminder only at the start of a sentence. */
export const REMEMBER = oneOf`(?:别|不要)忘[记了]{1,2}, 记得(?!.{0,20}吗), 记着`;
/** And these only with a time. */
export const TELL_ME = oneOf`[叫喊]${A_BIT}?我, 告诉我, [跟和]我说`;

export const SET = oneOf`设[置定立]?, [定订], 创建, 新建, 建立?, 添加, 增加, 新增, 加上?, 安排, 制定, 开启,
  启动, 启用, 开始, 弄, 来, 上(?=一?个), 调(?=一?个), 做(?=一?个), 记(?=一?[个下条]), 发送?(?=一?[个条])`;
export const CANCEL = oneOf`取消, 删[除掉去]?, 移除, 清[除空掉理], 去[掉除], 撤[销消掉], 关[闭掉上了],
  关(?=${NOUN}), 停[止掉用], 禁用, 作废, 消除, 解除, 终止, 拿掉, 跳过(?=.{0,20}${NOUN}), (?:静音|暂停)(?:(?=.{0,20}${NOUN})|(?<=${NOUN}.{0,20}))`;
export const NO_NEED = oneOf`不再?需要, 不用, 不要(?!忘|让), 不必, 无需, 用不着, 没必要, 甭`;
export const STOP_REMINDING = oneOf`(?:${NO_NEED}|别|停止|不)你?再?(?:${REMIND}|叫|喊)${ME}?`;

const BEFORE_LENGTH = String.raw`(?=[\d半一两二三四五六七八九十个]{1,4}(?:分钟|小时|钟头|天))`;
export const POSTPONE = oneOf`^再?晚${BEFORE_LENGTH}, 推迟, 延迟, 延后, 推后, 延期, 顺延, 延长, 往后[推挪延移调]?`;
export const ADVANCE = oneOf`^再?早${BEFORE_LENGTH}, 提前, 提早, 往前[推挪提移调]?`;
export const RETIME = oneOf`(?:更改|修改|调整|[改挪换移调推延放])(?:一下)?(?=[到成为至在])`;
export const MOVE = oneOf`${POSTPONE}, ${ADVANCE}, ${RETIME}, 更改, 修改, 调整, 改(?:一下|下|个)?(?:时间|期)?`;

export const SHOW = oneOf`查[看询找]?, 看, 显示, 展示, 列[出举一下], 罗列, 告诉我, 朗读, 读, 念, 播报, 说[说一下],
  确认, 检查, 浏览, 回顾, 找, 搜, 知道, 汇报, 打开(?=.{0,4}提醒)`;
export const QUESTION = oneOf`什么, 啥, 哪, 多少, 多久, 几[个点条], 有没有, 是否, 是不是, 有无, 何时`;

export const DONE = oneOf`搞定, 完成, 办妥, 解决, 完事儿?, (?:做|办|弄|搞|干|处理|忙)[完好过], 已办, 已处理`;

const CONFIRM = oneOf`确认, 回复, 回你, 回应, 答复, 说(?:好了|停|${DONE}), ${DONE}, 做了`;
export const NAGGING = oneOf`(?:一直|不停地?|持续|反复)(?:催|提醒), [催盯]着我, 每.{1,8}催我?一[次下遍]`;
export const UNTIL_CONFIRMED = oneOf`(?:直到|(?<=催|催我|提醒|提醒我)到)我?${CONFIRM}了?(?:为止)?,
  不${CONFIRM}就(?=一直|催), 到我${CONFIRM}为止`;
const DO = oneOf`[打做弄办发试], 处理`;
/** With a time, this puts a reminder off. */
export const WILL_DO = `再${DO}(?:一下|试)?$`;
export const NOT_NOW = `我?(?:稍后|[等待过晚]一?[会下点]儿?|一会儿?|回头|稍等)(?:再说|再来|再?${DO})?`;
export const DOZE = oneOf`贪睡, 小睡, 再睡, 再等, 再给我`;

/** How a thing to do may open. */
export const ERRAND = oneOf`[再去给接送买取拿发写交打吃喝做看查订约问回催还付洗收跑练背找带把跟浇喂遛签寄换关], 联系, 提交, 检查, 确认,
  整理, 准备, 通知, 更新, 复习, 锻炼, 健身, 睡觉`;
