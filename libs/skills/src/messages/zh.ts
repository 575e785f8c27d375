import type { Translation } from '@onduty/i18n';
import type { en } from './en.js';

export const zh: Translation<typeof en> = {
  saved: '团队技能 {name} 已生效。',
  removed: '已删除技能 {name}。',
  whenAddressed: '有人找我时我会照此办理。在群里请 @ 我。',
  whenOverheard:
    '有人找我时我会照此办理。只要平台把群消息转给我，我也会留意群里的{keywords}。没有 @ 我时，我只查看、回答和询问，不做任何改动。',
  skills: '我的技能：',
  noSkills: '我还没有技能。',
  howToPropose: '想提议新技能，可以对我说：“以后有人说……，就……”',
  needsModel: '我没有配置模型，所以既不能学习技能，也不能照技能办事。',
  cannotLearn: '我没有配置模型，学不了流程，所以没有保存，也没有执行其中的任何一步。',
  label: '技能',
  approval: {
    add: '为整个团队新增技能 {name}',
    replace: '替换团队技能 {name} 的全文',
    remove: '删除团队技能 {name}',
    description: '何时使用：{text}',
    instructions: '全文：',
    noAuthority: '技能不会给任何人增加权限。',
  },
  intentions: {
    save: '保存一项技能',
    remove: '删除一项技能',
  },
  refusals: {
    'unknown-skill': '没有这项技能，所以没有改动。',
    'skill-in-folder': '同名技能在我的文件夹里，只有管理员能修改，所以没有改动。',
    'skill-changed': '同名技能在此期间有了变化，所以没有改动。如有需要请重新提出。',
    'skill-from-stranger': '只有团队成员才能改动团队的技能，所以没有改动。',
    'too-many-skills': '技能数量已满，所以没有改动。请先删除一项。',
  },
};
